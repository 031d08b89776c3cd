import type { Effect } from '@purekube/core/internal/model'
import { targetId } from '@purekube/core/internal/model'
import { descriptionOf, isWrite } from '../writes/descriptions.js'
import { fieldPaths } from '../writes/fields.js'

/** What woke a key: its own writes or a requeue without a pause, a timer, or anything else. */
export type Origin = 'self' | 'timer' | 'other'

/** What a reconcile did, as far as the brake cares. */
export interface Activity {
  readonly origin: Origin
  readonly outcome: 'success' | 'failure' | 'conflict'
  /** The writes that changed something, and the calls that worked. */
  readonly effects: readonly Effect[]
}

// A token bucket. A key that has emptied it gets one more token, and so one more useless reconcile, every 10 s.
const TOKENS = 100
const MILLISECONDS_PER_TOKEN = 10_000

const COSTS = {
  /** It wrote an object or a field that it had not written lately, or gave a new command. */
  progress: 1 / 100,
  /** It gave the same fields new values, because someone else changed something. */
  update: 1 / 20,
  /** It woke itself, redid a write that someone had undone, or got nowhere. */
  repetition: 1,
  /** It repeated a command, which has no guard, and then failed or conflicted again. */
  repeatedCommand: TOKENS / 3,
}

/** Most keys come to rest within so many reconciles, and are spared the cost of comparing them. */
const FREE_RECONCILES = 2
/** How many reconciles are remembered, so that a cycle of several steps shows too. */
const REMEMBERED = 8
/** After so long with nothing to do, a key starts afresh. */
const FORGET_AFTER = 60_000

/** Tells a key that goes round in circles from one that has much to do, and says how long it must wait. */
export class Brake {
  /** Whether the latest reconcile did something new. */
  progressed = true
  /** How many reconciles it has held back. */
  holds = 0
  private tokens = TOKENS
  private reconciles = 0
  /** For each recent reconcile, what it set at each place. */
  private readonly history: ReadonlyMap<string, string>[] = []

  constructor(private at: number) {}

  isStale(now: number): boolean {
    return now - this.at > FORGET_AFTER
  }

  /** Gives the milliseconds to wait before the next reconcile. */
  charge(activity: Activity, now: number): number {
    const cost = ++this.reconciles > FREE_RECONCILES ? COSTS[this.classify(activity)] : COSTS.progress
    this.progressed = cost === COSTS.progress
    const refilled = Math.min(this.tokens + (now - this.at) / MILLISECONDS_PER_TOKEN, TOKENS)
    // What a timer started goes at the pace of a back-off, or at the one that its author chose.
    this.tokens = Math.max(refilled - (activity.origin === 'timer' ? 0 : cost), -1)
    this.at = now
    if (this.tokens >= 0) return 0
    this.holds++
    return -this.tokens * MILLISECONDS_PER_TOKEN
  }

  private classify({ origin, outcome, effects }: Activity): keyof typeof COSTS {
    const done = effects.map((effect) => [placeOf(effect), contentOf(effect), effect] as const)
    const isNew = done.some(([place]) => !this.history.some((earlier) => earlier.has(place)))
    const isRedone = done.some(
      ([place, content, effect]) =>
        isWrite(effect) && this.history.findLast((earlier) => earlier.has(place))?.get(place) === content,
    )
    if (done.length > 0) this.history.push(new Map(done.map(([place, content]) => [place, content])))
    if (this.history.length > REMEMBERED) this.history.shift()
    if (isNew) return 'progress'
    if (outcome !== 'success') return effects.every(isWrite) ? 'repetition' : 'repeatedCommand'
    return origin === 'self' || isRedone ? 'repetition' : 'update'
  }
}

function placeOf(effect: Effect): string {
  if (!isWrite(effect)) return stringify(effect)
  return `${effect.type} ${targetId(effect.target)} ${fieldPaths(descriptionOf(effect).content(effect) ?? {}).join()}`
}

const contentOf = (effect: Effect): string =>
  isWrite(effect) ? stringify(descriptionOf(effect).content(effect)) : ''

// A command's input need not be JSON.
function stringify(value: unknown): string {
  try {
    return JSON.stringify(value ?? null)
  } catch {
    return ''
  }
}
