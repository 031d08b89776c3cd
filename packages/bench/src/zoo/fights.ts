// Bugs that undo, again and again, what the server or another controller has done.
import { apply, childOf, compareQuantities, controller, create, field, get, integer } from '@purekube/core'
import { isControlledBy, manages, only, quantity, reads, remove, struct } from '@purekube/core'
import type { ObjectOf, Quantity } from '@purekube/core'
import { Deployment } from '@purekube/core/kinds/apps'
import { Pod } from '@purekube/core/kinds/core'
import { autoscaler } from '@purekube/testkit'
import * as t from 'io-ts'
import { instanceLabels, ownKind, podsOf, worldOf } from './operators.js'
import type { Pattern } from './pattern.js'
import { childrenOf, each } from './rules.js'

const Indexer = ownKind('Indexer', struct({ spec: struct({ memory: quantity }) }))
const Sized = only(Pod, { spec: { containers: { resources: true } } })

const memoryOf = (pod: ObjectOf<typeof Sized>): Quantity =>
  pod.spec?.containers[0]?.resources?.limits?.memory ?? 0

export const respeltQuantity: Pattern = {
  name: 'a quantity is compared as text, and the server respells it',
  source: 'https://github.com/elastic/cloud-on-k8s/issues/336',
  scenario: { world: worldOf(Indexer) },
  rules: {
    atRest: {
      'each Indexer has a Pod with its memory': each(Indexer, (indexer, cluster) =>
        childrenOf(cluster, Sized, indexer).some(
          (pod) => compareQuantities(memoryOf(pod), indexer.spec.memory) === 0,
        ),
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'respelt-quantity',
      for: Indexer,
      uses: () => [reads(Indexer), manages(Sized)],
      *observe(key) {
        return { indexer: yield* get(Indexer, key), pod: yield* get(Sized, key) }
      },
      reconcile({ indexer, pod }) {
        if (indexer === null) return []
        const { memory } = indexer.spec
        if (pod === null) {
          const containers = [{ name: 'main', image: 'indexer:1', resources: { limits: { memory } } }]
          return [create(Sized, { metadata: childOf(Indexer, indexer), spec: { containers } })]
        }
        const fits = mended
          ? compareQuantities(memoryOf(pod), memory) === 0
          : memoryOf(pod) === String(memory)
        return fits || !isControlledBy(pod, indexer) ? [] : [remove(Sized, pod)]
      },
    }),
}

const Router = ownKind(
  'Router',
  struct({ spec: struct({ replicas: field(integer, { minimum: 1, maximum: 3 }), autoscaled: t.boolean }) }),
)
const Scaled = only(Deployment, { spec: { replicas: true } })

export const resetReplicas: Pattern = {
  name: "the autoscaler's replicas are set back",
  source: 'https://github.com/vllm-project/semantic-router/issues/4058',
  scenario: {
    world: worldOf(Router),
    neighbours: {
      autoscaler: autoscaler(Scaled, ({ metadata }) =>
        metadata.labels?.autoscaled === 'true' ? 4 : undefined,
      ),
    },
  },
  rules: {
    atRest: {
      'each Router has its replicas, unless it is autoscaled': each(Router, (router, cluster) =>
        childrenOf(cluster, Scaled, router).some(
          ({ spec }) => router.spec.autoscaled || spec?.replicas === router.spec.replicas,
        ),
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'reset-replicas',
      for: Router,
      uses: () => [reads(Router), manages(Scaled)],
      *observe(key) {
        return { router: yield* get(Router, key), deployment: yield* get(Scaled, key) }
      },
      reconcile({ router, deployment }) {
        if (router === null) return []
        const { replicas, autoscaled } = router.spec
        const labels = instanceLabels(router)
        const desired: Deployment = {
          metadata: childOf(Router, router, { labels: { autoscaled: String(autoscaled) } }),
          spec: { replicas, selector: { matchLabels: labels }, template: podsOf(labels) },
        }
        return apply(
          Scaled,
          deployment,
          desired,
          mended && autoscaled ? { createOnly: { spec: { replicas: true } } } : {},
        )
      },
    }),
}
