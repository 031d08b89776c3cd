// The worlds and rules of the operator's test. `purekube check` takes this module.
import assert from 'node:assert/strict'
import { compareQuantities, digest, findCondition, isControlledBy } from '@purekube/core'
import type { Json, Kind, KubeObject, Manifest } from '@purekube/core'
import { StatefulSet } from '@purekube/core/kinds/apps'
import { ConfigMap, PersistentVolumeClaim, Pod, Secret, Service } from '@purekube/core/kinds/core'
import { PodDisruptionBudget } from '@purekube/core/kinds/policy'
import { autoscaler, sidecarInjector, workloadNeighbours } from '@purekube/testkit'
import type { ClusterState, Scenario, Step } from '@purekube/testkit'
import * as fc from 'fast-check'
import { labelsOf, nameOf } from './children.js'
import { Backup, Store } from './kinds.js'

export { kv } from './index.js'

const manifest = ({ apiVersion, kind }: Kind, name: string, spec: Json): Manifest => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'default' },
  spec,
})
const spec = fc.record(
  {
    image: fc.constantFrom('kv:1', 'kv:2'),
    storage: fc.constantFrom('1Gi', '1024Mi', '2Gi'),
    replicas: fc.integer({ min: 1, max: 3 }),
    config: fc.constantFrom({}, { a: '1' }, { a: '', b: '2' }),
    resources: fc.constant({ limits: { cpu: '0.5', memory: '1024Mi' } }),
    template: fc.constant({
      spec: { hostNetwork: false, containers: [{ name: 'kv', env: [{ name: 'A', value: '' }] }] },
    }),
    maxUnavailable: fc.nat(1),
  },
  { requiredKeys: ['image', 'storage'] },
)
const world = spec.map((one) => ({
  objects: [manifest(Store, 'a', one), manifest(Backup, 'b', { store: 'a' })],
}))

const at = (store: Store) => ({ namespace: store.metadata.namespace, name: nameOf(store) })
const labelled = <T extends KubeObject>(cluster: ClusterState, kind: Kind<T>, store: Store): T[] =>
  cluster
    .list(kind)
    .filter(
      ({ metadata }) => metadata.labels?.['kv.example.com/store'] === labelsOf(store)['kv.example.com/store'],
    )

/** A rule about each change that the controller makes to an object of one kind. */
const ofOurChanges =
  <T extends KubeObject>({ kind }: Kind<T>, holds: (before: T, after: T) => boolean) =>
  (_: ClusterState, { change }: Step): boolean =>
    change?.actor !== 'controller' ||
    change.before?.kind !== kind ||
    change.after === null ||
    holds(change.before as KubeObject as T, change.after as KubeObject as T)
const containersOf = ({ spec }: StatefulSet): number => spec?.template.spec?.containers.length ?? 0

export const scenario: Scenario = {
  world,
  editable: [Store, Backup, ConfigMap, Service, PodDisruptionBudget],
  neighbours: {
    ...workloadNeighbours,
    injector: sidecarInjector(StatefulSet),
    autoscaler: (cluster) =>
      cluster.list(Store).every(({ spec }) => spec.replicas === undefined) &&
      autoscaler(StatefulSet, 2)(cluster),
  },
  changes: {
    'someone edits the image': (cluster, chance) => {
      const set = chance.pick(cluster.list(StatefulSet))
      const containers = set?.spec?.template.spec?.containers.map((one) => ({ ...one, image: 'other' }))
      return set && cluster.patch(StatefulSet, set.metadata, { spec: { template: { spec: { containers } } } })
    },
  },
  invariants: {
    'a password never changes': ofOurChanges(
      Secret,
      (before, after) => before.data?.password === after.data?.password,
    ),
    'a sidecar is never removed': ofOurChanges(
      StatefulSet,
      (before, after) => containersOf(after) >= containersOf(before),
    ),
    'a backup that has ended stays as it ended': ofOurChanges(
      Backup,
      ({ status }) => findCondition(status?.conditions, 'Ended')?.status !== 'True',
    ),
  },
  atRest: {
    'each Store is ready, on Pods with its image and config': (cluster) => {
      for (const store of cluster.list(Store)) {
        const { image, config = {}, replicas = 2 } = store.spec
        const ready = findCondition(store.status?.conditions, 'Ready')
        assert.equal(ready?.status, 'True')
        assert.equal(ready.observedGeneration, store.metadata.generation)
        const data = cluster.get(ConfigMap, at(store))?.data
        for (const [name, value] of Object.entries(config)) assert.equal(data?.[name], value)
        assert.equal(cluster.get(Secret, at(store))?.data?.password?.length, 64)
        const pods = labelled(cluster, Pod, store)
        assert.equal(pods.length, replicas)
        for (const { metadata, spec } of pods) {
          assert.equal(spec?.containers.find(({ name }) => name === 'kv')?.image, image)
          assert.equal(metadata.annotations?.['kv.example.com/config'], digest(config))
        }
      }
    },
    'each Pod has its claim, of at least the size that is asked for': (cluster) => {
      for (const store of cluster.list(Store)) {
        const claims = labelled(cluster, PersistentVolumeClaim, store)
        for (const { metadata } of labelled(cluster, Pod, store))
          assert.ok(claims.some((claim) => claim.metadata.name === `data-${metadata.name}`))
        for (const { spec } of claims) {
          const size = spec?.resources?.requests?.storage ?? 0
          assert.notEqual(compareQuantities(size, store.spec.storage), -1, `a claim has only ${size}`)
        }
      }
    },
    // Even then, Kubernetes keeps the claim of a Pod that had gone before the scale-down.
    'no claim is spare, unless the StatefulSet asks for such claims to be deleted': (cluster) =>
      cluster.list(Store).every((store) => {
        const policy = cluster.get(StatefulSet, at(store))?.spec?.persistentVolumeClaimRetentionPolicy
        const spare =
          labelled(cluster, PersistentVolumeClaim, store).length - labelled(cluster, Pod, store).length
        return spare === 0 || policy?.whenScaled === 'Delete'
      }),
    'each Store has two Services, and a budget just if it asks for one': (cluster) => {
      for (const store of cluster.list(Store)) {
        const owned = <T extends KubeObject>(kind: Kind<T>): T[] =>
          cluster.list(kind).filter((child) => isControlledBy(child, store))
        assert.equal(owned(Service).length, 2)
        assert.deepEqual(
          owned(PodDisruptionBudget).map(({ spec }) => spec?.maxUnavailable),
          [store.spec.maxUnavailable].filter(Number.isInteger),
        )
      }
    },
    'each Backup of a Store has ended': (cluster) =>
      cluster.list(Store).length === 0 ||
      cluster
        .list(Backup)
        .every(({ status }) => findCondition(status?.conditions, 'Ended')?.reason === 'Complete'),
  },
}
