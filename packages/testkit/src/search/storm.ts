// Faults of every kind, spread evenly over all objects. Replay lines of the form 1/15:1:2 name these, so the draws are fixed.
import * as fc from 'fast-check'
import { nth, sample } from '../faults/outside-changes.js'
import { UNTIL_IDLE, type Entry, type Fault, type Schedule } from '../faults/schedule.js'
import { isEditable } from '../scenario/roles.js'
import type { Subject } from './subject.js'

const pick = fc.nat(23)
const seed = fc.noShrink(fc.nat())
const span = fc.integer({ min: 1, max: 4 })
const skip = fc.oneof({ withCrossShrink: true }, fc.nat(2), fc.nat(15))
const wait = fc.oneof({ withCrossShrink: true }, fc.constant(UNTIL_IDLE), fc.nat(3), fc.nat(12), fc.nat(80))

export function storms({ scenario, faults: on }: Subject): fc.Arbitrary<Schedule> {
  const some = (record: object | undefined): boolean => Object.keys(record ?? {}).length > 0
  const of = <T extends Fault['type'], F>(
    type: T,
    fields: { [K in keyof F]: fc.Arbitrary<F[K]> },
  ): fc.Arbitrary<F & { type: T }> => fc.record(fields).map((values) => ({ ...(values as F), type }))
  const edit = fc.record({ pick, seed }).map(({ pick, seed }): Fault => {
    const object = nth(
      sample(scenario.world, seed).objects.filter((one) => isEditable(scenario, one)),
      pick,
    )
    return object ? { type: 'edit', object } : { type: 'nothing' }
  })
  const menu: readonly [offered: boolean, weight: number, fc.Arbitrary<Fault>][] = [
    [true, 1, of('jump', { seconds: fc.constantFrom(1, 10, 100, 1000) })],
    [on.crash, 4, of('crash', { skip, lands: fc.boolean() })],
    [on.crash, 1, fc.constant({ type: 'restart' })],
    [on.failure, 3, of('failure', { skip })],
    [on.lostReply, 3, of('lostReply', { skip })],
    [on.lag, 5, of('lag', { pick, span, expires: on.relist ? fc.boolean() : fc.constant(false) })],
    [on.relist, 1, of('relist', { pick })],
    [on.edit, 6, edit],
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
  return fc
    .record({
      entries: fc.array<Entry>(fc.record({ wait, fault }), { maxLength: 12, size: 'max' }),
      order: fc.oneof({ withCrossShrink: true }, fc.constant(0), { weight: 3, arbitrary: seed }),
    })
    .map(({ entries, order }) => ({ order, episodes: [entries] }))
}
