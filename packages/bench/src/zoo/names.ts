// Bugs that show when a name is long, or is used in two namespaces.
import { addFinalizer, apply, childOf, controller, create, field, get, integer } from '@purekube/core'
import {
  isTerminating,
  list,
  manages,
  only,
  reads,
  remove,
  removeFinalizer,
  shortenName,
} from '@purekube/core'
import { struct, writes, type Controller } from '@purekube/core'
import { ConfigMap, Pod } from '@purekube/core/kinds/core'
import { ClusterRoleBinding } from '@purekube/core/kinds/rbac'
import * as t from 'io-ts'
import { FINALIZER, instanceLabels, ownKind, podsOf, worldOf, type Labels } from './operators.js'
import { upTo, type Pattern } from './pattern.js'
import { childrenOf, each, noneTerminating } from './rules.js'

const Tunnel = ownKind('Tunnel', struct({ spec: struct({ target: t.string }) }))
const Config = only(ConfigMap, { data: true })

const tunnelTest: Pick<Pattern, 'scenario' | 'rules'> = {
  scenario: { world: worldOf(Tunnel) },
  rules: {
    atRest: {
      'each Tunnel has a config with its target': each(
        Tunnel,
        (tunnel, cluster) => childrenOf(cluster, Config, tunnel)[0]?.data?.target === tunnel.spec.target,
      ),
    },
  },
}

/** Gives each Tunnel a config, whose name and labels follow from the Tunnel's name. */
const tunnels = (name: string, identify: (owner: string) => { name: string; labels?: Labels }): Controller =>
  controller({
    name,
    for: Tunnel,
    uses: () => [reads(Tunnel), manages(Config)],
    *observe(key) {
      const config = yield* get(Config, { ...key, name: identify(key.name).name })
      return { config, tunnel: yield* get(Tunnel, key) }
    },
    reconcile({ tunnel, config }) {
      if (tunnel === null) return []
      const metadata = childOf(Tunnel, tunnel, identify(tunnel.metadata.name))
      return apply(Config, config, { metadata, data: { target: tunnel.spec.target } })
    },
  })

export const nameInLabel: Pattern = {
  name: "the owner's name is too long for a label",
  source: 'https://github.com/Azure/azure-service-operator/issues/4734',
  ...tunnelTest,
  controller: (mended) =>
    tunnels('name-in-label', (name) => ({ name, labels: { owner: mended ? shortenName(name) : name } })),
}

const truncate = (name: string): string => name.slice(0, 63).replace(/[-.]+$/, '')

export const truncatedName: Pattern = {
  name: 'two long names are cut to the same',
  source: 'https://github.com/interlink-hq/interLink/pull/536',
  ...tunnelTest,
  controller: (mended) =>
    tunnels('truncated-name', (name) => ({ name: (mended ? shortenName : truncate)(`tunnel-${name}`) })),
}

const Gateway = ownKind('Gateway', struct({}))
const Binding = only(ClusterRoleBinding, { subjects: true })

export const sharedBinding: Pattern = {
  name: 'namesakes in two namespaces share a cluster-scoped child',
  source: 'https://github.com/Kuadrant/authorino-operator/issues/348',
  scenario: { world: worldOf(Gateway) },
  rules: {
    atRest: {
      "each Gateway's account is bound": each(Gateway, ({ metadata }, cluster) =>
        cluster
          .list(Binding)
          .flatMap(({ subjects }) => subjects ?? [])
          .some(({ namespace, name }) => namespace === metadata.namespace && name === metadata.name),
      ),
      'a deleted Gateway goes': noneTerminating(Gateway),
    },
  },
  controller: (mended) =>
    controller({
      name: 'shared-binding',
      for: Gateway,
      uses: () => [writes(Gateway, ['patch']), manages(Binding)],
      *observe(key) {
        const gateway = yield* get(Gateway, key)
        if (gateway === null) return null
        const name = mended ? `${key.namespace}.${key.name}-auth` : `${key.name}-auth`
        return { gateway, name, binding: yield* get(Binding, { name }, { fresh: isTerminating(gateway) }) }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { gateway, name, binding } = seen
        if (isTerminating(gateway))
          return binding ? [remove(Binding, binding)] : removeFinalizer(Gateway, gateway, FINALIZER)
        const { namespace, name: account } = gateway.metadata
        return [
          ...addFinalizer(Gateway, gateway, FINALIZER),
          ...apply(Binding, binding, {
            metadata: { name },
            roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'token-reviewer' },
            subjects: [{ kind: 'ServiceAccount', namespace, name: account }],
          }),
        ]
      },
    }),
}

const Ring = ownKind('Ring', struct({ spec: struct({ size: field(integer, { minimum: 1, maximum: 3 }) }) }))
const Member = only(Pod, {})

export const listAcrossNamespaces: Pattern = {
  name: 'Pods are listed by label in every namespace',
  source: 'https://github.com/AmadeusITGroup/Redis-Operator/issues/42',
  scenario: { world: worldOf(Ring) },
  rules: {
    atRest: {
      'each Ring has its members': each(
        Ring,
        (ring, cluster) => childrenOf(cluster, Member, ring).length === ring.spec.size,
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'list-across-namespaces',
      for: Ring,
      uses: () => [reads(Ring), manages(Member)],
      *observe(key) {
        const ring = yield* get(Ring, key)
        if (ring === null) return null
        const selector = { matchLabels: instanceLabels(ring) }
        return {
          ring,
          members: yield* list(Member, { selector, namespace: mended ? key.namespace : undefined }),
        }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { ring, members } = seen
        const labels = instanceLabels(ring)
        const wanted = upTo(ring.spec.size).map((i) => `${ring.metadata.name}-${i}`)
        const missing = wanted.filter((name) => !members.some(({ metadata }) => metadata.name === name))
        const surplus = members.filter(({ metadata }) => !wanted.includes(metadata.name))
        return [
          ...missing.map((name) =>
            create(Member, { ...podsOf(labels), metadata: childOf(Ring, ring, { name, labels }) }),
          ),
          ...surplus.map((member) => remove(Member, member)),
        ]
      },
    }),
}
