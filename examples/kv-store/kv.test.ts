import { expect, test } from '@jest/globals'
import { compareQuantities, digest, findCondition, isControlledBy } from '@purekube/core'
import { StatefulSet } from '@purekube/core/kinds/apps'
import { ConfigMap, PersistentVolumeClaim, Pod, Secret, Service } from '@purekube/core/kinds/core'
import { PodDisruptionBudget } from '@purekube/core/kinds/policy'
import { autoscaler, check, sidecarInjector, workloadNeighbours } from '@purekube/testkit'
import * as fc from 'fast-check'
import { labelsOf, nameOf } from './children.js'
import { kv } from './index.js'
import { Backup, Store } from './kinds.js'

const manifest = ({ apiVersion, kind }, name, spec) => ({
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

const at = (store) => ({ namespace: store.metadata.namespace, name: nameOf(store) })
const labelled = (cluster, kind, store) =>
  cluster
    .list(kind)
    .filter(
      ({ metadata }) => metadata.labels?.['kv.example.com/store'] === labelsOf(store)['kv.example.com/store'],
    )
const isOurs = (change, kind) =>
  change?.actor === 'controller' && change.before?.kind === kind && change.after !== null

test('it keeps its promises under crashes, stale caches and other writers', async () => {
  const summary = await check(kv, {
    seed: 1,
    runs: 100,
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
        return (
          set && cluster.patch(StatefulSet, set.metadata, { spec: { template: { spec: { containers } } } })
        )
      },
    },
    invariants: {
      'a password never changes': (_, { change }) =>
        !isOurs(change, 'Secret') || change.before.data.password === change.after.data.password,
      'a sidecar is never removed': (_, { change }) =>
        !isOurs(change, 'StatefulSet') ||
        change.after.spec.template.spec.containers.length >=
          change.before.spec.template.spec.containers.length,
      'a backup that has ended stays as it ended': (_, { change }) =>
        !isOurs(change, 'Backup') ||
        findCondition(change.before.status?.conditions, 'Ended')?.status !== 'True',
    },
    atRest: {
      'each Store is ready, on Pods with its image and config': (cluster) => {
        for (const store of cluster.list(Store)) {
          const { image, config = {}, replicas = 2 } = store.spec
          const ready = findCondition(store.status?.conditions, 'Ready')
          expect(ready).toMatchObject({ status: 'True', observedGeneration: store.metadata.generation })
          expect(cluster.get(ConfigMap, at(store))?.data ?? {}).toMatchObject(config)
          expect(cluster.get(Secret, at(store))?.data?.password).toHaveLength(64)
          const pods = labelled(cluster, Pod, store)
          expect(pods).toHaveLength(replicas)
          for (const { metadata, spec } of pods) {
            expect(spec.containers.find(({ name }) => name === 'kv').image).toBe(image)
            expect(metadata.annotations['kv.example.com/config']).toBe(digest(config))
          }
        }
      },
      'each Pod has one claim, of at least the size that is asked for': (cluster) => {
        for (const store of cluster.list(Store)) {
          const claims = labelled(cluster, PersistentVolumeClaim, store)
          expect(claims).toHaveLength(labelled(cluster, Pod, store).length)
          for (const { spec } of claims)
            expect(compareQuantities(spec.resources.requests.storage, store.spec.storage)).not.toBe(-1)
        }
      },
      'each Store has two Services, and a budget just if it asks for one': (cluster) => {
        for (const store of cluster.list(Store)) {
          const owned = (kind) => cluster.list(kind).filter((child) => isControlledBy(child, store))
          expect(owned(Service)).toHaveLength(2)
          expect(owned(PodDisruptionBudget).map(({ spec }) => spec.maxUnavailable)).toEqual(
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
  })
  const exercised = [
    'patch StatefulSet',
    'patch PersistentVolumeClaim',
    'delete PodDisruptionBudget',
    'create Job',
  ]
  expect(exercised.filter((action) => summary.actions[action] === 0)).toEqual([])
})
