// Bugs in dealing with what no guard protects.
import {
  ask,
  call,
  controller,
  fail,
  formatKey,
  get,
  kind,
  list,
  manages,
  optional,
  patch,
  patchStatus,
  reads,
  remove,
} from '@purekube/core'
import { stringMap, struct, system, talksTo, writes, writesStatus } from '@purekube/core'
import { model } from '@purekube/testkit'
import * as t from 'io-ts'
import { App, app, oneApp, Part, part, sizes, upTo, type Pattern } from './pattern.js'

const Cloud = system({
  name: 'cloud',
  queries: { servers: { input: t.null, answer: t.array(t.string) } },
  commands: { createServer: { input: t.string } },
})

const cloud = model(Cloud, ({ systems }) => [...((systems?.cloud as string[] | undefined) ?? [])], {
  servers: (servers) => servers,
  createServer: (servers, name) => servers.push(name),
})

export const failureAsEmpty: Pattern = {
  name: 'a failed outside read is taken for "empty"',
  source: 'https://github.com/k8ssandra/cass-operator/issues/973',
  scenario: {
    world: sizes.map((size) => ({
      objects: [app(1), ...upTo(3).map((i) => part(`server-${i}`))],
      systems: { cloud: upTo(size).map((i) => `server-${i}`) },
    })),
    models: [cloud],
  },
  rules: {
    invariants: {
      'the volume of a running server is never deleted': (cluster, { change }) =>
        change?.actor !== 'controller' ||
        !cluster.stateOf(cloud).includes(change.before?.metadata.name ?? ''),
    },
  },
  controller: (mended) =>
    controller({
      name: 'failure-as-empty',
      for: App,
      uses: () => [reads(App), manages(Part), talksTo(Cloud)],
      *observe({ namespace }) {
        return { volumes: yield* list(Part, { namespace }), servers: yield* ask(Cloud, 'servers', null) }
      },
      reconcile({ volumes, servers }) {
        if (mended && servers._tag === 'Left') return [fail(servers.left.message)]
        const running = servers._tag === 'Right' ? servers.right : []
        return volumes
          .filter(({ metadata }) => !running.includes(metadata.name))
          .map((one) => remove(Part, one))
      },
    }),
}

export const repeatedCreate: Pattern = {
  name: 'an outside create is repeated when its answer is lost',
  source: 'https://github.com/aws-controllers-k8s/community/issues/2062',
  scenario: {
    world: oneApp,
    models: [cloud],
    editable: [],
  },
  rules: {
    invariants: {
      'no App has two servers': (cluster) =>
        new Set(cluster.stateOf(cloud)).size === cluster.stateOf(cloud).length,
    },
  },
  controller: (mended) =>
    controller({
      name: 'repeated-create',
      for: App,
      uses: () => [writesStatus(App), talksTo(Cloud)],
      *observe(key) {
        return { owner: yield* get(App, key, { fresh: true }), servers: yield* ask(Cloud, 'servers', null) }
      },
      reconcile({ owner, servers }) {
        if (owner === null || owner.status?.phase === 'Created') return []
        if (servers._tag === 'Left') return [fail(servers.left.message)]
        const exists = mended && servers.right.includes(formatKey(owner.metadata))
        const record = patchStatus(App, owner, { phase: 'Created' })
        return exists ? [record] : [call(Cloud, 'createServer', formatKey(owner.metadata)), record]
      },
    }),
}

const HOSTS = ['host-0', 'host-1', 'host-2']

const Pool = kind({
  apiVersion: App.apiVersion,
  kind: 'Pool',
  plural: 'pools',
  scope: 'Cluster',
  codec: struct({ status: optional(struct({ claims: optional(stringMap) })) }),
})

export const unrecordedClaim: Pattern = {
  name: 'a claim is published before it is recorded',
  scenario: {
    world: sizes.map((size) => ({
      objects: [
        { apiVersion: Pool.apiVersion, kind: Pool.kind, metadata: { name: 'pool' } },
        ...upTo(size).map((i) => part(`machine-${i}`)),
      ],
    })),
    editable: [],
  },
  rules: {
    invariants: {
      'no two machines have one host': (cluster) => {
        const hosts = cluster.list(Part).flatMap((machine) => machine.data?.host ?? [])
        return new Set(hosts).size === hosts.length
      },
    },
  },
  controller: (mended) =>
    controller({
      name: 'unrecorded-claim',
      for: Pool,
      uses: () => [writesStatus(Pool), writes(Part, ['patch'])],
      *observe(key) {
        return { pool: yield* get(Pool, key), machines: yield* list(Part) }
      },
      reconcile({ pool, machines }) {
        const machine = machines.find(({ data }) => data?.host === undefined)
        if (pool === null || machine === undefined) return []
        const claims = pool.status?.claims ?? {}
        const host =
          HOSTS.find((one) => claims[one] === machine.metadata.name) ?? HOSTS.find((one) => !claims[one])
        if (host === undefined) return []
        const record = patchStatus(Pool, pool, { claims: { [host]: machine.metadata.name } })
        const publish = patch(Part, machine, { data: { host } })
        return mended ? [record, publish] : [publish, record]
      },
    }),
}
