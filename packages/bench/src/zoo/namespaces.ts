// Bugs that show while a namespace is being deleted, and refuses new objects.
import { addFinalizer, apply, childOf, controller, create, digest, get, isTerminating } from '@purekube/core'
import { jobOutcome, kind, list, manages, only, ownedBy, reads, removeFinalizer } from '@purekube/core'
import { struct, writes } from '@purekube/core'
import { Job } from '@purekube/core/kinds/batch'
import { ConfigMap, Namespace } from '@purekube/core/kinds/core'
import { jobController, kubelet } from '@purekube/testkit'
import * as t from 'io-ts'
import { FINALIZER, ownKind, worldOf } from './operators.js'
import type { Pattern } from './pattern.js'
import { each, noneTerminating } from './rules.js'

const Space = only(Namespace, {})
const Store = ownKind('Store', struct({}))
const CleanUp = only(Job, { status: { conditions: true } })

export const cleanUpJob: Pattern = {
  name: 'clean-up needs a new Job in a namespace that is being deleted',
  source: 'https://github.com/ray-project/kuberay/issues/3388',
  scenario: {
    world: worldOf(Store),
    editable: [Store],
    neighbours: { jobController: jobController(), kubelet: kubelet() },
  },
  rules: { atRest: { 'a deleted Store goes': noneTerminating(Store) } },
  controller: (mended) =>
    controller({
      name: 'clean-up-job',
      for: Store,
      uses: () => [writes(Store, ['patch']), manages(CleanUp), ...(mended ? [reads(Space)] : [])],
      *observe(key) {
        const store = yield* get(Store, key)
        if (store === null) return null
        const space = mended ? yield* get(Space, { name: store.metadata.namespace }) : null
        return { store, space, jobs: yield* ownedBy(CleanUp, store) }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { store, space, jobs } = seen
        if (!isTerminating(store)) return addFinalizer(Store, store, FINALIZER)
        if (jobs.some((job) => jobOutcome(job)) || (space && isTerminating(space)))
          return removeFinalizer(Store, store, FINALIZER)
        if (jobs.length > 0) return []
        return [
          create(CleanUp, {
            metadata: childOf(Store, store, { name: `clean-up-${digest(store.metadata.name)}` }),
            spec: {
              template: { spec: { restartPolicy: 'Never', containers: [{ name: 'main', image: 'wipe:1' }] } },
            },
          }),
        ]
      },
    }),
}

const Notice = kind({
  apiVersion: Store.apiVersion,
  kind: 'Notice',
  plural: 'notices',
  scope: 'Cluster',
  codec: struct({ spec: struct({ text: t.string }) }),
  crd: {},
})
const Copy = only(ConfigMap, { data: true })

export const blockedByOne: Pattern = {
  name: 'one terminating namespace keeps the others from being served',
  source: 'https://github.com/argoproj-labs/argocd-operator/issues/755',
  scenario: { world: worldOf(Notice, Space) },
  rules: {
    atRest: {
      'each namespace has a copy of each Notice': each(Space, (space, cluster) =>
        cluster
          .list(Notice)
          .every(
            ({ metadata: { name }, spec }) =>
              cluster.get(Copy, { namespace: space.metadata.name, name })?.data?.text === spec.text,
          ),
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'blocked-by-one',
      for: Notice,
      uses: () => [reads(Notice), reads(Space), manages(Copy)],
      *observe(key) {
        const notice = yield* get(Notice, key)
        return notice && { notice, spaces: yield* list(Space), copies: yield* ownedBy(Copy, notice) }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { notice, spaces, copies } = seen
        return spaces
          .filter((space) => !(mended && isTerminating(space)))
          .flatMap(({ metadata: { name: namespace } }) =>
            apply(Copy, copies.find(({ metadata }) => metadata.namespace === namespace) ?? null, {
              metadata: childOf(Notice, notice, { namespace }),
              data: { text: notice.spec.text },
            }),
          )
      },
    }),
}
