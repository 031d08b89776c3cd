// Every single fault at every point of a story.
import { UNTIL_IDLE, type Entry, type Fault } from '../faults/schedule.js'
import type { Trial } from '../trial.js'
import type { Drawn, Subject } from './subject.js'

/** A crash of either sort comes after the action. One before it leaves what a crash after the previous action does. */
const STRIKES = [
  'crash',
  'downtime',
  'failure',
  'lostReply',
  'lag',
  'deletion',
  'time',
  'unseenWrite',
] as const
export type Strike = (typeof STRIKES)[number]

export const isStrike = (text: string): text is Strike => STRIKES.includes(text as Strike)

const DAY = 86_400

/** With the controller at work, and without it. */
const LONG_WAITS: readonly Fault[] = [
  { type: 'pause', seconds: 400 * DAY },
  { type: 'jump', seconds: 8 * DAY },
]

/** What the fault injector counts when a strike has landed. */
export const countedAs = ({ strike, at }: Point): string =>
  strike === 'time' ? (LONG_WAITS[at] as Fault).type : strike === 'deletion' ? 'teardown' : strike

/** One fault: in which episode, and at which of its requests, or for which watch. */
export interface Point {
  readonly episode: number
  readonly strike: Strike
  readonly at: number
  /** Whether the story's deletion is played too. It tells nothing if the controller has no part in it. */
  readonly toTheEnd: boolean
}

const isOn = (strike: Strike, faults: Subject['faults']): boolean =>
  strike === 'unseenWrite' ? faults.lostReply && faults.lag : faults[strike]

/** All the points of a story, from a trial that has played it. */
export function pointsOf({ faults }: Subject, { injector, simulation, requests: episodes }: Trial): Point[] {
  const toTheEnd = episodes.at(-1)?.includes(true) ?? false
  return episodes.flatMap((requests, episode) => {
    const actions = requests.filter((isAction) => isAction).length
    const isLast = episode === episodes.length - 1
    const counts: Record<Strike, number> = {
      crash: actions,
      downtime: isLast ? 0 : actions,
      failure: requests.length,
      lostReply: actions,
      lag: injector.kinds.length,
      deletion: isLast ? 0 : Math.max(actions - 1, 0),
      time: episode === 0 && simulation.keys.hasReadTime ? LONG_WAITS.length : 0,
      // It matters to a clean-up, so the controller must have a part in the deletion.
      unseenWrite: toTheEnd && !isLast ? actions : 0,
    }
    return STRIKES.filter((strike) => isOn(strike, faults)).flatMap((strike) =>
      Array.from({ length: counts[strike] }, (_, at) => ({ episode, strike, at, toTheEnd })),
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
  const [earlier, own = [], later] = [
    story.episodes.slice(0, point.episode),
    story.episodes[point.episode],
    story.episodes.slice(point.episode + 1),
  ]
  if (point.strike === 'time')
    return {
      ...story,
      episodes: [...earlier, own, [{ wait: 0, fault: LONG_WAITS[point.at] ?? { type: 'nothing' } }]],
    }
  if (point.strike === 'deletion')
    return {
      ...story,
      episodes: [...earlier, [...own, { wait: { writes: point.at + 1 }, fault: { type: 'teardown' } }]],
    }
  if (point.strike === 'unseenWrite') {
    const unseen: Entry = { wait: 0, fault: { type: 'unseenWrite', skip: point.at } }
    return {
      ...story,
      episodes: [...earlier, [unseen, ...own, { wait: 'struck', fault: { type: 'teardown' } }]],
    }
  }
  const next = point.strike === 'downtime' || point.strike === 'lag' ? (later.shift() ?? []) : []
  const struck: Entry[] = [
    { wait: 0, fault: faultAt(point) },
    ...own,
    { wait: 'struck', fault: { type: 'nothing' } },
    ...next.map(({ fault }) => ({ wait: UNTIL_IDLE, fault })),
  ]
  return { ...story, episodes: [...earlier, struck, ...(point.toTheEnd ? later.slice(-1) : [])] }
}
