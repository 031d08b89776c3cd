// Bugs that a fresh install does not have: they show when a spec is edited.
import {
  apply,
  applyAll,
  childOf,
  controller,
  digest,
  ensure,
  field,
  get,
  isControlledBy,
} from '@purekube/core'
import { jsonEqual, manages, only, optional, ownedBy, reads, remove, stringMap, struct } from '@purekube/core'
import type { ObjectOf } from '@purekube/core'
import { Deployment } from '@purekube/core/kinds/apps'
import { Service } from '@purekube/core/kinds/core'
import { Ingress } from '@purekube/core/kinds/networking'
import * as t from 'io-ts'
import { instanceLabels, ownKind, podsOf, worldOf } from './operators.js'
import type { Pattern } from './pattern.js'
import { childrenOf, deleted, each } from './rules.js'

const Queue = ownKind('Queue', struct({ spec: struct({ annotations: optional(stringMap) }) }))
const Front = only(Service, { metadata: { annotations: true }, spec: { ports: { port: true } } })

export const removedAnnotation: Pattern = {
  name: 'an annotation that is removed from the spec stays on the child',
  source: 'https://github.com/rabbitmq/cluster-operator/issues/968',
  scenario: { world: worldOf(Queue) },
  rules: {
    atRest: {
      'each Queue has a Service with its annotations': each(Queue, (queue, cluster) =>
        childrenOf(cluster, Front, queue).some(({ metadata: { annotations = {} } }) => {
          const given = Object.entries(annotations).filter(([key]) => !key.startsWith('applied.purekube/'))
          return jsonEqual(Object.fromEntries(given), queue.spec.annotations ?? {})
        }),
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'removed-annotation',
      for: Queue,
      uses: () => [reads(Queue), manages(Front)],
      *observe(key) {
        const name = `queue-${digest(key.name)}`
        return { name, queue: yield* get(Queue, key), service: yield* get(Front, { ...key, name }) }
      },
      reconcile({ name, queue, service }) {
        if (queue === null) return []
        const desired = {
          metadata: childOf(Queue, queue, { name, annotations: queue.spec.annotations }),
          spec: { ports: [{ port: 5672 }] },
        }
        return mended ? apply(Front, service, desired) : ensure(Front, service, desired)
      },
    }),
}

const Site = ownKind(
  'Site',
  struct({ spec: struct({ host: optional(field(t.string, { format: 'hostname' })) }) }),
)
const Route = only(Ingress, { spec: { rules: { host: true } } })

const routeOf = (site: ObjectOf<typeof Site>): Ingress => ({
  metadata: childOf(Site, site),
  spec: { rules: [{ host: site.spec.host }] },
})

export const disabledChild: Pattern = {
  name: 'a child that is switched off is never deleted',
  source: 'https://github.com/open-telemetry/opentelemetry-operator/issues/2651',
  scenario: { world: worldOf(Site) },
  rules: {
    atRest: {
      'each Site is served at its host': each(
        Site,
        (site, cluster) => childrenOf(cluster, Route, site)[0]?.spec?.rules?.[0]?.host === site.spec.host,
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'disabled-child',
      for: Site,
      uses: () => [reads(Site), manages(Route)],
      *observe(key) {
        const site = yield* get(Site, key)
        return site && { site, routes: yield* ownedBy(Route, site) }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { site, routes } = seen
        if (site.spec.host === undefined) return mended ? applyAll(Route, routes, []) : []
        return applyAll(Route, routes, [routeOf(site)])
      },
    }),
}

export const foreignChild: Pattern = {
  name: "switching a child off deletes the user's own object of that name",
  source: 'https://github.com/keycloak/keycloak/issues/12590',
  scenario: { world: worldOf(Site, only(Ingress, {})) },
  rules: {
    invariants: {
      'only what a Site owns is deleted': (_, step) =>
        deleted(step) === null || deleted(step)?.metadata.ownerReferences?.[0]?.kind === Site.kind,
    },
  },
  controller: (mended) =>
    controller({
      name: 'foreign-child',
      for: Site,
      uses: () => [reads(Site), manages(Route)],
      *observe(key) {
        return { site: yield* get(Site, key), route: yield* get(Route, key) }
      },
      reconcile({ site, route }) {
        if (site === null) return []
        const isForeign = route !== null && !isControlledBy(route, site)
        if (site.spec.host !== undefined) return isForeign ? [] : apply(Route, route, routeOf(site))
        return route === null || (mended && isForeign) ? [] : [remove(Route, route)]
      },
    }),
}

const Cache = ownKind('Cache', struct({}))
const Servers = only(Deployment, { spec: { template: { metadata: { labels: true } } } })

export const labelsInSelector: Pattern = {
  name: "the owner's labels are copied into an immutable selector",
  source: 'https://github.com/OT-CONTAINER-KIT/redis-operator/pull/1382',
  scenario: { world: worldOf(Cache) },
  rules: {
    atRest: {
      "each Cache's Pods have its labels": each(Cache, (cache, cluster) =>
        jsonEqual(childrenOf(cluster, Servers, cache)[0]?.spec?.template.metadata?.labels, {
          ...cache.metadata.labels,
          ...instanceLabels(cache),
        }),
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'labels-in-selector',
      for: Cache,
      uses: () => [reads(Cache), manages(Servers)],
      *observe(key) {
        return { cache: yield* get(Cache, key), servers: yield* get(Servers, key) }
      },
      reconcile({ cache, servers }) {
        if (cache === null) return []
        const labels = { ...cache.metadata.labels, ...instanceLabels(cache) }
        return apply(Servers, servers, {
          metadata: childOf(Cache, cache),
          spec: {
            selector: { matchLabels: mended ? instanceLabels(cache) : labels },
            template: podsOf(labels),
          },
        })
      },
    }),
}
