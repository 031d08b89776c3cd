// Bugs that show when the cache is behind the cluster.
import {
  addFinalizer,
  controller,
  create,
  get,
  hasFinalizer,
  isControlledBy,
  isTerminating,
  list,
} from '@purekube/core'
import { manages, reads, remove, removeFinalizer, writes } from '@purekube/core'
import { App, oneApp, ownedBy, Part, upTo, type Pattern } from './pattern.js'

const FINALIZER = 'zoo.example.com/volumes'

export const cleanUpByName: Pattern = {
  name: "clean-up goes by the owner's name, not its uid",
  scenario: {
    world: oneApp,
    editable: [App],
    invariants: {
      'the volume of a live owner is never deleted': (cluster, { change }) => {
        const owner =
          change?.actor === 'controller' && !change.after && change.before?.metadata.ownerReferences?.[0]
        return (
          !owner || !cluster.list(App).some((app) => app.metadata.uid === owner.uid && !isTerminating(app))
        )
      },
    },
  },
  controller: (mended) =>
    controller({
      name: 'clean-up-by-name',
      for: App,
      uses: () => [writes(App, ['patch']), manages(Part)],
      *observe(key) {
        return { owner: yield* get(App, key), volume: yield* get(Part, key) }
      },
      reconcile({ owner, volume }) {
        if (owner === null) return []
        if (isTerminating(owner)) {
          const ours = volume !== null && (!mended || isControlledBy(volume, owner))
          return [...(ours ? [remove(Part, volume)] : []), ...removeFinalizer(App, owner, FINALIZER)]
        }
        if (!hasFinalizer(owner, FINALIZER)) return addFinalizer(App, owner, FINALIZER)
        return volume ? [] : [create(Part, { metadata: ownedBy(owner, owner.metadata.name) })]
      },
    }),
}

export const staleSpec: Pattern = {
  name: 'a destructive step follows a stale spec',
  scenario: { world: oneApp, editable: [App], laws: { sameAsFaultFree: true } },
  controller: (mended) =>
    controller({
      name: 'stale-spec',
      for: App,
      uses: () => [reads(App), manages(Part)],
      *observe(key) {
        const volumes = yield* list(Part, { namespace: key.namespace, fresh: true })
        return { volumes, cached: yield* get(App, key), owner: yield* get(App, key, { fresh: true }) }
      },
      reconcile({ cached, owner, volumes }) {
        if (cached === null || owner === null) return []
        const names = (size: number): string[] => upTo(size).map((i) => `volume-${i}`)
        const kept = names(mended ? owner.spec.size : cached.spec.size)
        const surplus = volumes.filter(
          (one) => isControlledBy(one, owner) && !kept.includes(one.metadata.name),
        )
        const missing = names(Math.min(owner.spec.size, cached.spec.size)).filter(
          (name) => !volumes.some(({ metadata }) => metadata.name === name),
        )
        return [
          ...surplus.map((volume) => remove(Part, volume)),
          ...missing.map((name) => create(Part, { metadata: ownedBy(owner, name) })),
        ]
      },
    }),
}

export const deadOwner: Pattern = {
  name: 'a stale view recreates the children of a dead owner',
  scenario: { world: oneApp, editable: [App], laws: { sameAsFaultFree: true } },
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
