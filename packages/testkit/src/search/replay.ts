// A replay line is `SEED/NAME:STEP:STEP...`: a case as it was drawn, and the steps by which it was shrunk.
import * as fc from 'fast-check'
import { simpler } from './shrink.js'
import { drawStory } from './stories.js'
import { storms } from './storm.js'
import type { Drawn, Subject } from './subject.js'
import { drawCase } from './swarm.js'
import { isStrike, strike, type Point } from './sweep.js'

export const randomName = (number: number): string => `r${number}`

export const storyName = (number: number, point?: Point): string =>
  point ? `s${number}.${point.episode}.${point.strike}.${point.at}${point.toTheEnd ? 'e' : ''}` : `s${number}`

export const replayLine = (seed: number, name: string, path: readonly number[]): string =>
  `${seed}/${[name, ...path].join(':')}`

const notALine = (line: string): TypeError => new TypeError(`"${line}" is not the replay line of a report`)

/** The seed and the path of a line that names a case of fast-check's own. */
export function parametersOf(line: string): { seed: number; path: string } | undefined {
  const [, seed, path] = /^(-?\d+)\/(\d+(?::\d+)*)$/.exec(line) ?? []
  return path === undefined ? undefined : { seed: Number(seed), path }
}

export function replayed(subject: Subject, line: string): Drawn {
  const parameters = parametersOf(line)
  if (parameters) {
    const cases = fc.tuple(storms(subject), subject.scenario.world)
    const [[schedule, world] = []] = fc.sample(cases, { ...parameters, numRuns: 1 })
    if (!schedule || !world) throw notALine(line)
    return { ...schedule, origin: new fc.Value(world, undefined) }
  }
  const [, seed, name = '', steps = ''] = /^(-?\d+)\/([rs][\w.]+)((?::\d+)*)$/.exec(line) ?? []
  let drawn = named(subject, Number(seed), name)
  for (const step of steps.split(':').slice(1)) drawn &&= nthOf(simpler(subject, drawn), Number(step))
  if (seed === undefined) throw notALine(line)
  if (drawn === undefined) throw new TypeError(`the replay line "${line}" names no case of this scenario`)
  return drawn
}

function named(subject: Subject, seed: number, name: string): Drawn | undefined {
  const [, sort, number, episode, fault = '', at, end] =
    /^([rs])(\d+)(?:\.(\d+)\.(\w+)\.(\d+)(e)?)?$/.exec(name) ?? []
  if (sort === undefined) return undefined
  if (sort === 'r') return drawCase(subject, seed, Number(number))
  const story = drawStory(subject, seed, Number(number))
  if (episode === undefined) return story
  return isStrike(fault)
    ? strike(story, { episode: Number(episode), strike: fault, at: Number(at), toTheEnd: end !== undefined })
    : undefined
}

function nthOf<T>(items: Iterable<T>, position: number): T | undefined {
  let left = position
  for (const item of items) if (left-- === 0) return item
  return undefined
}
