// Bugs that show when a state passes before the controller has seen it through, or is never reached.
import {
  controller,
  create,
  ensure,
  get,
  integer,
  isControlledBy,
  isTerminating,
  jsonEqual,
  kind,
  list,
} from '@purekube/core'
import { manages, patch, preserve, reads, remove, struct } from '@purekube/core'
import * as t from 'io-ts'
import { childrenOf, each } from './rules.js'
import { App, app, oneApp, ownedBy, Part, part, sizes, upTo, type Pattern } from './pattern.js'

export const passingState: Pattern = {
  name: 'clean-up must see a state that no finalizer of ours holds',
  source: 'https://github.com/instaclustr/cassandra-operator/issues/398',
  scenario: {
    world: sizes.map((size) => ({
      objects: [
        app(size, { uid: 'first', finalizers: ['zoo.example.com/kubelet'] }),
        part('volume', { user: 'first' }),
      ],
    })),
    editable: [App],
    neighbours: {
      kubelet(cluster) {
        for (const { metadata } of cluster.list(App).filter(isTerminating)) {
          cluster.patch(App, metadata, { metadata: { finalizers: null } })
        }
      },
    },
  },
  rules: {
    atRest: {
      'each volume has its user': each(Part, ({ data }, cluster) =>
        cluster.list(App).some(({ metadata }) => metadata.uid === data?.user),
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'passing-state',
      for: Part,
      uses: () => [reads(App), manages(Part)],
      *observe(key) {
        return { volume: yield* get(Part, key), user: yield* get(App, { ...key, name: 'app' }) }
      },
      reconcile({ volume, user }) {
        if (volume === null) return []
        const leaving = user !== null && isTerminating(user)
        const gone = user?.metadata.uid !== volume.data?.user
        return leaving || (mended && gone) ? [remove(Part, volume)] : []
      },
    }),
}

export const abandonedOperation: Pattern = {
  name: 'an operation of several passes is abandoned when the spec reverts',
  source: 'https://github.com/instaclustr/cassandra-operator/issues/410',
  scenario: { world: oneApp, editable: [App] },
  rules: {
    atRest: {
      'each App has as many working members as its size': each(App, (owner, cluster) => {
        const members = childrenOf(cluster, Part, owner)
        return members.length === owner.spec.size && members.every(({ data }) => data?.state !== 'drained')
      }),
    },
  },
  controller: (mended) =>
    controller({
      name: 'abandoned-operation',
      for: App,
      uses: () => [reads(App), manages(Part)],
      *observe(key) {
        const members = yield* list(Part, { namespace: key.namespace, fresh: true })
        return { members, owner: yield* get(App, key, { fresh: true }) }
      },
      reconcile({ owner, members }) {
        if (owner === null) return []
        const wanted = upTo(owner.spec.size).map((i) => `member-${i}`)
        const missing = wanted.filter((name) => !members.some(({ metadata }) => metadata.name === name))
        const retire = members
          .filter((member) => isControlledBy(member, owner))
          .flatMap((member) => {
            const [surplus, drained] = [
              !wanted.includes(member.metadata.name),
              member.data?.state === 'drained',
            ]
            if (drained && (surplus || mended)) return [remove(Part, member)]
            return surplus ? [patch(Part, member, { data: { state: 'drained' } })] : []
          })
        return [...retire, ...missing.map((name) => create(Part, { metadata: ownedBy(owner, name) }))]
      },
    }),
}

const Service = kind({
  apiVersion: 'v1',
  kind: 'Service',
  plural: 'services',
  scope: 'Namespaced',
  codec: struct({ spec: struct({ ports: t.readonlyArray(preserve(struct({ port: integer }))) }) }),
})

export const neverEqual: Pattern = {
  name: 'desired never equals observed, because the server fills in defaults',
  source: 'https://github.com/metacontroller/metacontroller/issues/281',
  scenario: { world: oneApp },
  rules: {
    atRest: {
      'each App has a Service on its port': each(
        App,
        (owner, cluster) =>
          childrenOf(cluster, Service, owner)[0]?.spec.ports[0]?.port === 8000 + owner.spec.size,
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'never-equal',
      for: App,
      uses: () => [reads(App), manages(Service)],
      *observe(key) {
        return { owner: yield* get(App, key), service: yield* get(Service, { ...key, name: 'app' }) }
      },
      reconcile({ owner, service }) {
        if (owner === null) return []
        const spec = { ports: [{ port: 8000 + owner.spec.size }] }
        if (mended || service === null)
          return ensure(Service, service, { metadata: ownedBy(owner, 'app'), spec })
        return jsonEqual(service.spec, spec) ? [] : [patch(Service, service, { spec })]
      },
    }),
}
