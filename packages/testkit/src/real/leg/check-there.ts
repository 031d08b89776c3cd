import type { Runnable } from '@purekube/core'
import type { Scenario } from '../../scenario/scenario.js'
import { storyOf, type Story } from '../../search/stories.js'
import { subjectOf } from '../../search/subject.js'
import { playOnRealServer } from './leg.js'
import { DEFAULT_REAL_RUNS, REAL, type RealServerOptions, type RealServerSummary } from './options.js'

/** Some stories give the controller nothing to do, and the server refuses the worlds of others. */
const DRAWN_PER_RUN = 3

interface Request extends Scenario {
  readonly realServer?: boolean | RealServerOptions
  readonly replay?: string
}

/** The part of a check that runs on a real API server: the first stories of a seed, or the one of a replay line. */
export async function checkOnRealServer(
  controller: Runnable,
  request: Request,
  drawnSeed: number,
  warn: (message: string) => void,
): Promise<RealServerSummary> {
  const { realServer, replay } = request
  const { runs = DEFAULT_REAL_RUNS, server } = typeof realServer === 'object' ? realServer : {}
  const { seed, numbers } =
    replay === undefined
      ? { seed: drawnSeed, numbers: [...Array(runs * DRAWN_PER_RUN).keys()] }
      : parse(replay)
  const subject = subjectOf(controller, request)
  const stories: Story[] = []
  for (const number of numbers) stories.push(await storyOf(subject, seed, number))
  const replayOf = (story: Story): string => `${REAL}${seed}/${numbers[stories.indexOf(story)]}`
  return playOnRealServer(controller, request, stories, { runs, server, warn, replayOf })
}

function parse(line: string): { seed: number; numbers: number[] } {
  const [, seed, number] = /^(-?\d+)\/(\d+)$/.exec(line.slice(REAL.length)) ?? []
  if (number === undefined) throw new TypeError(`"${line}" is not the replay line of a report`)
  return { seed: Number(seed), numbers: [Number(number)] }
}
