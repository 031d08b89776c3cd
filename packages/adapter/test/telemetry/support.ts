import { controller, group, kind, manages, type Kind } from '@purekube/core'
import { loopsOf } from '@purekube/adapter/internal/config'
import type { Clock, Reconcile, Report } from '@purekube/adapter/internal/ports'

export const Secret = kind({ apiVersion: 'v1', kind: 'Secret', plural: 'secrets', scope: 'Namespaced' })
export const Gadget: Kind = kind({
  apiVersion: 'example.test/v1',
  kind: 'Gadget',
  plural: 'gadgets',
  scope: 'Namespaced',
})

const member = controller({
  name: 'gadgets',
  for: Gadget,
  uses: () => [manages(Gadget), manages(Secret)],
  *observe() {
    return {}
  },
  reconcile: () => [],
})

export const loop = loopsOf(group('shop', [member]), {})[0]!

export const reconcileOf = (key = 'a/b'): Reconcile => ({
  loop,
  key,
  cause: 'Gadget a/b changed',
  reads: [],
  results: [],
})

type Finished = Extract<Report, { type: 'finished' }>

export const finished = (outcome: Finished['outcome'], more: Partial<Finished> = {}): Report => ({
  type: 'finished',
  reconcile: reconcileOf(),
  seconds: 0.02,
  attempts: 1,
  outcome,
  ...more,
})

export function manualClock() {
  const timers = new Map<() => void, number>()
  let elapsed = 0
  const clock: Clock = {
    now: () => elapsed,
    elapsed: () => elapsed,
    random: () => 0,
    randomBytes: (count) => new Uint8Array(count),
    after: (delay, callback) => (timers.set(callback, elapsed + delay), () => timers.delete(callback)),
  }
  const advance = (seconds: number) => {
    elapsed += seconds * 1000
    for (const [callback, at] of timers) if (at <= elapsed && timers.delete(callback)) callback()
  }
  return { clock, advance, timers }
}
