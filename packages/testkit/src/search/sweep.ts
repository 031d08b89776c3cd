// Every single fault at every point of a story.
import { UNTIL_IDLE, type Entry, type Fault } from '../faults/schedule.js'
import type { Trial } from '../trial.js'
import type { Drawn, Subject } from './subject.js'

/** A crash of either sort comes after the action. One before it leaves what a crash after the previous action does. */
const STRIKES = ['crash', 'downtime', 'failure', 'lostReply', 'lag'] as const
export type Strike = (typeof STRIKES)[number]

export const isStrike = (text: string): text is Strike => STRIKES.includes(text as Strike)

/** One fault: in which episode, and at which of its requests, or for which watch. */
export interface Point {
  readonly episode: number
  readonly strike: Strike
  readonly at: number
}

/** All the points of a story, from a trial that has played it. */
export function pointsOf({ faults }: Subject, { injector, requests: episodes }: Trial): Point[] {
  return episodes.flatMap((requests, episode) => {
    const actions = requests.filter((isAction) => isAction).length
    const isLast = episode === episodes.length - 1
    const counts: Record<Strike, number> = {
      crash: actions,
      downtime: isLast ? 0 : actions,
      failure: requests.length,
      lostReply: actions,
      lag: injector.kinds.length,
    }
    return STRIKES.filter((strike) => faults[strike]).flatMap((strike) =>
      Array.from({ length: counts[strike] }, (_, at) => ({ episode, strike, at })),
    )
  })
}

function faultAt({ strike, at }: Point): Fault {
  if (strike === 'lag') return { type: 'lag', pick: at, span: 9, expires: false }
  if (strike === 'failure' || strike === 'lostReply') return { type: strike, skip: at }
  return { type: 'crash', skip: at, lands: true, staysDown: strike === 'downtime' }
}

/** A story up to one fault, and then its deletion. Downtime and lag last until the next change has been made. */
export function strike(story: Drawn, point: Point): Drawn {
  const later = story.episodes.slice(point.episode + 1)
  const next = point.strike === 'downtime' || point.strike === 'lag' ? (later.shift() ?? []) : []
  const struck: Entry[] = [
    { wait: 0, fault: faultAt(point) },
    ...(story.episodes[point.episode] ?? []),
    { wait: 'struck', fault: { type: 'nothing' } },
    ...next.map(({ fault }) => ({ wait: UNTIL_IDLE, fault })),
  ]
  return { ...story, episodes: [...story.episodes.slice(0, point.episode), struck, ...later.slice(-1)] }
}
