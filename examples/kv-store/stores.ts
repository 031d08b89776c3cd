import { apply, applyAll, applyStatus, compareQuantities, controller, get, isRolledOut } from '@purekube/core'
import { independently, isTerminating, list, manages, now, only, ownedBy, patch } from '@purekube/core'
import { withCondition, writes, writesStatus, type Key, type ObservedOf, type Plan } from '@purekube/core'
import { StatefulSet } from '@purekube/core/kinds/apps'
import { ConfigMap, PersistentVolumeClaim, Secret, Service } from '@purekube/core/kinds/core'
import { PodDisruptionBudget } from '@purekube/core/kinds/policy'
import { budgetFor, configFor, labelsOf, nameOf, secretFor, servicesFor, statefulSetFor } from './children.js'
import { Store } from './kinds.js'
import { storeAdmission, storeVersions } from './webhooks.js'

const Password = only(Secret, {})
const Config = only(ConfigMap, {})
const Endpoint = only(Service, {})
const Budget = only(PodDisruptionBudget, {})
const Claim = only(PersistentVolumeClaim, { spec: { resources: true }, status: { phase: true } })
const Nodes = only(StatefulSet, {
  metadata: { generation: true },
  spec: { replicas: true, updateStrategy: true },
  status: true,
})

function* observe(key: Key) {
  const store = yield* get(Store, key)
  if (store === null || isTerminating(store)) return null
  const child = { namespace: key.namespace, name: nameOf(store) }
  return {
    store,
    password: yield* get(Password, child),
    config: yield* get(Config, child),
    nodes: yield* get(Nodes, child),
    services: yield* ownedBy(Endpoint, store),
    budgets: yield* ownedBy(Budget, store),
    claims: yield* list(Claim, { namespace: key.namespace, selector: { matchLabels: labelsOf(store) } }),
    time: yield* now(),
  }
}

function reconcile(seen: ObservedOf<typeof observe>): Plan {
  if (seen === null) return []
  const { store, nodes, claims, time } = seen
  const { replicas, storage, maxUnavailable } = store.spec
  // Claim templates cannot change, so storage grows on the claims themselves.
  const small = claims.filter(
    (one) => compareQuantities(one.spec?.resources?.requests?.storage ?? 0, storage) < 0,
  )
  const growable = small.filter(({ status }) => status?.phase === 'Bound')
  // Replicas that are no longer asked for must stay, or the server would go back to one.
  const fixed = { volumeClaimTemplates: true, replicas: replicas === undefined || undefined } as const
  const changes = [
    // The Pods roll only once their config is in place.
    ...apply(Password, seen.password, secretFor(store)),
    ...apply(Config, seen.config, configFor(store)),
    ...independently([
      apply(Nodes, nodes, statefulSetFor(store), { createOnly: { spec: fixed } }),
      applyAll(Endpoint, seen.services, servicesFor(store)),
      applyAll(Budget, seen.budgets, [maxUnavailable !== undefined && budgetFor(store)]),
      ...growable.map((claim) => patch(Claim, claim, { spec: { resources: { requests: { storage } } } })),
    ]),
  ]
  const ready = changes.length === 0 && small.length === 0 && isRolledOut(nodes)
  const reason = ready ? 'RolledOut' : 'Progressing'
  const conditions = withCondition(store, { type: 'Ready', status: ready, reason }, time)
  return independently([
    changes,
    applyStatus(Store, store, { conditions, replicas: nodes?.status?.replicas }),
  ])
}

export const stores = controller({
  name: 'stores',
  for: Store,
  uses: () => [
    storeAdmission,
    storeVersions,
    writesStatus(Store),
    writes(Claim, ['patch']),
    ...[Password, Config, Nodes, Endpoint, Budget].map((kind) => manages(kind)),
  ],
  observe,
  reconcile,
})
