import * as fc from 'fast-check'
import type { Faults, Scenario } from '../scenario/scenario.js'
import { withDefaults } from '../scenario/switches.js'

/**
 * One fault, or one change by someone else. `skip` lets that many fitting requests pass first, `pick` chooses among whatever there is
 * by then, and `span` says for how many of the following entries a watch stays behind.
 */
export type Fault =
  | { readonly type: 'restart' | 'revert' | 'neighbours' | 'twoReplicas' }
  | { readonly type: 'crash'; readonly skip: number; readonly lands: boolean }
  | { readonly type: 'failure' | 'lostReply'; readonly skip: number }
  | { readonly type: 'lag'; readonly pick: number; readonly span: number; readonly expires: boolean }
  | { readonly type: 'staleRestart'; readonly pick: number; readonly span: number; readonly back: number }
  | { readonly type: 'relist' | 'deletion' | 'recreation'; readonly pick: number }
  | { readonly type: 'edit' | 'change'; readonly pick: number; readonly seed: number }
  | { readonly type: 'pause'; readonly seconds: number }

export interface Schedule {
  /** Seeds the interleaving of keys, requests and events. 0 is first come, first served. */
  readonly order: number
  /** Each comes after `wait` more steps, or sooner if there is nothing left to do. */
  readonly entries: readonly { readonly wait: number; readonly fault: Fault }[]
}

const DEFAULT_FAULTS: Required<Faults> = {
  crash: true,
  failure: true,
  lostReply: true,
  lag: true,
  relist: true,
  edit: true,
  deletion: true,
  recreation: true,
  staleRestart: false,
  twoReplicas: false,
}

/** Enough for a small world to come to rest. */
export const UNTIL_IDLE = 300

const pick = fc.nat(23)
const seed = fc.noShrink(fc.nat())
const span = fc.integer({ min: 1, max: 4 })
const skip = fc.oneof({ withCrossShrink: true }, fc.nat(2), fc.nat(15))

// It shrinks toward waiting until idle, which is the easiest to follow in a report.
const wait = fc.oneof({ withCrossShrink: true }, fc.constant(UNTIL_IDLE), fc.nat(3), fc.nat(12), fc.nat(80))

export function schedules(
  scenario: Pick<Scenario, 'faults' | 'changes' | 'neighbours'>,
): fc.Arbitrary<Schedule> {
  const on = withDefaults('faults', DEFAULT_FAULTS, scenario.faults)
  const some = (record: object | undefined): boolean => Object.keys(record ?? {}).length > 0
  const of = <T extends Fault['type'], F>(
    type: T,
    fields: { [K in keyof F]: fc.Arbitrary<F[K]> },
  ): fc.Arbitrary<F & { type: T }> => fc.record(fields).map((values) => ({ ...(values as F), type }))
  const menu: readonly [offered: boolean, weight: number, fc.Arbitrary<Fault>][] = [
    [true, 1, of('pause', { seconds: fc.constantFrom(1, 10, 100, 1000) })],
    [on.crash, 4, of('crash', { skip, lands: fc.boolean() })],
    [on.crash, 1, fc.constant({ type: 'restart' })],
    [on.failure, 3, of('failure', { skip })],
    [on.lostReply, 3, of('lostReply', { skip })],
    [on.lag, 5, of('lag', { pick, span, expires: on.relist ? fc.boolean() : fc.constant(false) })],
    [on.relist, 1, of('relist', { pick })],
    [on.edit, 6, of('edit', { pick, seed })],
    [on.edit, 3, fc.constant({ type: 'revert' })],
    [on.deletion, 2, of('deletion', { pick })],
    [on.recreation, 2, of('recreation', { pick })],
    [some(scenario.changes), 10, of('change', { pick, seed })],
    [some(scenario.neighbours), 2, fc.constant({ type: 'neighbours' })],
    [on.staleRestart, 4, of('staleRestart', { pick, span, back: fc.integer({ min: 1, max: 4 }) })],
    [on.twoReplicas, 3, fc.constant({ type: 'twoReplicas' })],
  ]
  const fault = fc.oneof(
    ...menu.filter(([offered]) => offered).map(([, weight, arbitrary]) => ({ weight, arbitrary })),
  )
  return fc.record({
    entries: fc.array(fc.record({ wait, fault }), { maxLength: 12, size: 'max' }),
    order: fc.oneof({ withCrossShrink: true }, fc.constant(0), { weight: 3, arbitrary: seed }),
  })
}
