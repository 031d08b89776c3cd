// The engine on the embedded cluster, moved step by step, so that races are exact and waits take no time.
import { configure } from '@purekube/adapter/internal/config'
import type { Report } from '@purekube/adapter/internal/ports'
import { controller, get, integer, kind, manages, optional, stringMap, struct, writes } from '@purekube/core'
import type { Controller, Key, Manifest, Observation, Plan, Runnable, Use } from '@purekube/core'
import type { Model } from '@purekube/testkit'
import * as t from 'io-ts'
import { Simulation } from '../../testkit/src/simulation/simulation.js'

export const Widget = kind({
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  plural: 'widgets',
  scope: 'Namespaced',
  codec: struct({
    spec: struct({ size: integer, group: optional(t.string) }),
    status: optional(struct({ note: optional(t.string) })),
  }),
  indexes: { group: ({ spec }) => (spec.group === undefined ? [] : [spec.group]) },
})

export const ConfigMap = kind({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  plural: 'configmaps',
  scope: 'Namespaced',
  codec: struct({ data: optional(stringMap) }),
})

export const at = (name: string, namespace = 'default') => ({ name, namespace })

export const widget = (name: string, spec: object = { size: 1 }, metadata: object = {}) =>
  ({
    apiVersion: Widget.apiVersion,
    kind: 'Widget',
    metadata: { ...at(name), ...metadata },
    spec,
  }) as Manifest

export const configMap = (name: string, data: object = {}, metadata: object = {}) =>
  ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { ...at(name), ...metadata }, data }) as Manifest

export function* withChild(key: Key) {
  return { widget: yield* get(Widget, key), child: yield* get(ConfigMap, key), key }
}

/** A controller for Widgets that may do anything to them and to ConfigMaps. */
export const forWidgets = <O>(
  observe: (key: Key) => Observation<O>,
  reconcile: (observed: O) => Plan = () => [],
  rest: { uses?: Use[]; maxRetries?: number } = {},
): Controller =>
  controller<unknown>({
    name: 'test',
    for: Widget,
    observe,
    reconcile: reconcile as (observed: unknown) => Plan,
    maxRetries: rest.maxRetries,
    uses: () => rest.uses ?? [writes(Widget, ['patch', 'patchStatus', 'event']), manages(ConfigMap)],
  })

export async function launch(controllers: Runnable | Runnable[], objects: Manifest[], models: Model[] = []) {
  const loops = configure([controllers].flat(), {}, () => undefined)
  const simulation = new Simulation({ loops, world: { objects }, models })
  const reports: Report[] = []
  const requests: string[] = []
  simulation.observers.push((event) => event.type === 'report' && reports.push(event.report))
  const { store } = simulation.outside
  const handle = store.handle.bind(store)
  let ours = true
  store.handle = (request) => (ours && requests.push(`${request.verb} ${request.plural}`), handle(request))
  simulation.start()
  const finished = () =>
    reports.filter((report) => report.type === 'finished').filter(({ outcome }) => outcome.type !== 'waiting')
  const rig = {
    simulation,
    cluster: simulation.outside,
    engine: simulation.replicas[0]!.engine,
    reports,
    requests,
    finished,
    keys: () => rig.engine.activeKeys().map(({ key }) => key),
    /** Whether a request of some reconcile is on its way. */
    isSending: () => simulation.replicas[0]!.requests.some(({ purpose }) => purpose),
    /** The names of the keys that have run since this was last asked. */
    ran() {
      const keys = finished().map(({ reconcile }) => reconcile.key.replace('default/', ''))
      reports.length = 0
      return keys
    },
    /** Moves until nothing is left to do, or a condition holds, without letting time pass. */
    async idle(until = () => false) {
      for (let steps = 0; !until() && (await simulation.step()); steps++)
        if (steps > 20_000) throw new Error('no rest')
    },
    async pass(seconds: number) {
      await rig.idle()
      const end = simulation.clock.elapsed() + seconds * 1000
      while (simulation.clock.elapsed() < end) {
        simulation.clock.advance(
          Math.min(Math.max(simulation.clock.untilNext(), 0), end - simulation.clock.elapsed()),
        )
        await rig.idle()
      }
    },
    /** Acts as someone else, and lets nothing move. */
    meddle(action: (cluster: typeof simulation.outside) => unknown) {
      ours = false
      simulation.act('test', action)
      ours = true
    },
    async change(action: (cluster: typeof simulation.outside) => unknown) {
      rig.meddle(action)
      await rig.idle()
    },
    lag: (lagging: { apiVersion: string; plural: string }) =>
      simulation.lagging.add(`0 ${lagging.apiVersion}/${lagging.plural}`),
    catchUp: () => (simulation.lagging.clear(), rig.idle()),
    async relist(expired: { apiVersion: string; plural: string }) {
      simulation.replicas[0]!.expire(`${expired.apiVersion}/${expired.plural}`)
      simulation.lagging.clear()
      await rig.pass(1)
    },
  }
  return rig
}

/** Launches, lets the first round pass, and forgets it. */
export async function settled(...args: Parameters<typeof launch>) {
  const rig = await launch(...args)
  await rig.idle()
  rig.ran()
  rig.requests.length = 0
  return rig
}
