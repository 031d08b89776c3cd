// Bugs that show when the cache is behind the cluster.
import {
  childOf,
  controller,
  create,
  digest,
  field,
  get,
  integer,
  isControlledBy,
  list,
} from '@purekube/core'
import { manages, now, only, ownedBy as owned, reads, remove, struct } from '@purekube/core'
import { Pod } from '@purekube/core/kinds/core'
import { ownKind, podsOf, worldOf } from './operators.js'
import { App, oneApp, ownedBy, Part, part, upTo, type Pattern } from './pattern.js'
import { childrenOf, created, deleted, each, versionsOf } from './rules.js'

export const cleanUpByName: Pattern = {
  name: "clean-up goes by the owner's name, not its uid",
  source: 'https://github.com/pravega/zookeeper-operator/issues/312',
  scenario: {
    world: oneApp,
    editable: [App],
    neighbours: {
      provisioner(cluster) {
        for (const { metadata } of cluster.list(App)) {
          const { name, namespace, uid } = metadata
          if (cluster.get(Part, metadata) === null)
            cluster.create({ ...part(name), metadata: { name, namespace, labels: { user: uid } } })
        }
      },
    },
  },
  rules: {
    invariants: {
      'the volume of a live owner is never deleted': (cluster, step) =>
        !cluster.list(App).some(({ metadata }) => metadata.uid === deleted(step)?.metadata.labels?.user),
    },
  },
  controller: (mended) =>
    controller({
      name: 'clean-up-by-name',
      for: Part,
      uses: () => [reads(App), manages(Part)],
      *observe(key) {
        return { volume: yield* get(Part, key), owner: yield* get(App, key, { fresh: mended }) }
      },
      reconcile({ volume, owner }) {
        if (volume === null) return []
        const isUsed = mended ? owner?.metadata.uid === volume.metadata.labels?.user : owner !== null
        return isUsed ? [] : [remove(Part, volume)]
      },
    }),
}

const volumeNames = ({ spec }: App): string[] => upTo(spec.size).map((i) => `volume-${i}`)

export const staleSpec: Pattern = {
  name: 'a destructive step follows a stale spec',
  source: 'https://github.com/pravega/zookeeper-operator/issues/314',
  scenario: {
    world: oneApp,
    editable: [App],
    neighbours: {
      provisioner(cluster) {
        for (const owner of cluster.list(App)) {
          for (const metadata of volumeNames(owner).map((name) => ownedBy(owner, name)))
            if (cluster.get(Part, metadata) === null) cluster.create({ ...part(metadata.name), metadata })
        }
      },
    },
  },
  rules: {
    invariants: {
      'a volume is deleted only after a scale-down'(cluster, step) {
        const volume = deleted(step)?.metadata
        if (volume === undefined) return true
        const birth = cluster.history.findIndex(({ after }) => after?.metadata.uid === volume.uid)
        return versionsOf(cluster, App, birth).some((owner) => !volumeNames(owner).includes(volume.name))
      },
    },
  },
  controller: (mended) =>
    controller({
      name: 'stale-spec',
      for: App,
      uses: () => [reads(App), manages(Part)],
      *observe(key) {
        const volumes = yield* list(Part, { namespace: key.namespace })
        return { volumes, owner: yield* get(App, key, { fresh: mended }) }
      },
      reconcile: ({ owner, volumes }) =>
        volumes
          .filter(
            (one) => owner && isControlledBy(one, owner) && !volumeNames(owner).includes(one.metadata.name),
          )
          .map((volume) => remove(Part, volume)),
    }),
}

export const deadOwner: Pattern = {
  name: 'a stale view recreates the children of a dead owner',
  source: 'https://github.com/instaclustr/cassandra-operator/issues/404',
  scenario: { world: oneApp, editable: [App] },
  rules: {
    invariants: {
      'nothing is made for an App that had already gone'(cluster, step) {
        const owner = created(step)?.metadata.ownerReferences?.[0]
        if (owner === undefined) return true
        const recent = versionsOf(cluster, App, step.reconcile?.historyAtStart)
        return recent.some(({ metadata }) => metadata.uid === owner.uid)
      },
    },
  },
  controller: (mended) =>
    controller({
      name: 'dead-owner',
      for: App,
      uses: () => [reads(App), manages(Part)],
      *observe(key) {
        const child = yield* get(Part, key, { fresh: true })
        return { child, owner: yield* get(App, key, { fresh: mended && child === null }) }
      },
      reconcile: ({ owner, child }) =>
        owner && !child ? [create(Part, { metadata: ownedBy(owner, owner.metadata.name) })] : [],
    }),
}

const Fleet = ownKind(
  'Fleet',
  struct({ spec: struct({ workers: field(integer, { minimum: 0, maximum: 3 }) }) }),
)
const Worker = only(Pod, {})

export const staleCount: Pattern = {
  name: 'Pods with random names are counted in the cache',
  source: 'https://github.com/ray-project/kuberay/issues/715',
  scenario: { world: worldOf(Fleet) },
  rules: {
    invariants: {
      'no Fleet gets more workers than it ever asked for': (cluster, step) =>
        created(step) === null ||
        cluster
          .list(Fleet)
          .every((fleet) =>
            versionsOf(cluster, Fleet).some(
              ({ metadata, spec }) =>
                metadata.uid === fleet.metadata.uid &&
                spec.workers >= childrenOf(cluster, Worker, fleet).length,
            ),
          ),
    },
    atRest: {
      'each Fleet has its workers': each(
        Fleet,
        (fleet, cluster) => childrenOf(cluster, Worker, fleet).length === fleet.spec.workers,
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'stale-count',
      for: Fleet,
      uses: () => [reads(Fleet), manages(Worker)],
      *observe(key) {
        const fleet = yield* get(Fleet, key)
        return fleet && { fleet, workers: yield* owned(Worker, fleet, { fresh: mended }), time: yield* now() }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { fleet, workers, time } = seen
        const names = workers.map(({ metadata }) => metadata.name)
        // The digest stands in for `generateName`.
        const added = upTo(Math.max(0, fleet.spec.workers - workers.length)).map((i) => ({
          ...podsOf({}),
          metadata: childOf(Fleet, fleet, { name: `worker-${digest([fleet.metadata.uid, names, time, i])}` }),
        }))
        return [
          ...added.map((worker) => create(Worker, worker)),
          ...workers.slice(fleet.spec.workers).map((worker) => remove(Worker, worker)),
        ]
      },
    }),
}
