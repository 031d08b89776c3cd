// Bugs in writing a status, or in trusting it.
import { apply, childOf, conditionList, controller, ensureStatus, findCondition, get } from '@purekube/core'
import {
  integer,
  isControlledBy,
  isRolledOut,
  manages,
  now,
  only,
  optional,
  setCondition,
} from '@purekube/core'
import { struct, timestamp, toBase64, writesStatus } from '@purekube/core'
import { Deployment } from '@purekube/core/kinds/apps'
import { Pod, Secret } from '@purekube/core/kinds/core'
import { deploymentController, kubelet } from '@purekube/testkit'
import * as t from 'io-ts'
import { instanceLabels, ownKind, podsOf, worldOf } from './operators.js'
import type { Pattern } from './pattern.js'
import { childrenOf, each, versionsOf } from './rules.js'

const Exchange = ownKind(
  'Exchange',
  struct({ status: optional(struct({ conditions: optional(conditionList) })) }),
)

export const restlessCondition: Pattern = {
  name: 'a condition gets a new transition time on every pass',
  source: 'https://github.com/rabbitmq/messaging-topology-operator/pull/251',
  scenario: { world: worldOf(Exchange) },
  rules: {
    atRest: {
      'each Exchange is Ready': each(
        Exchange,
        ({ status }) => findCondition(status?.conditions, 'Ready')?.status === 'True',
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'restless-condition',
      for: Exchange,
      uses: () => [writesStatus(Exchange)],
      *observe(key) {
        return { exchange: yield* get(Exchange, key), time: yield* now() }
      },
      reconcile({ exchange, time }) {
        if (exchange === null) return []
        const ready = {
          type: 'Ready',
          status: 'True',
          reason: 'Declared',
          message: 'It is declared.',
        } as const
        const conditions = mended
          ? setCondition(exchange.status?.conditions, ready, time)
          : [{ ...ready, lastTransitionTime: timestamp(time) }]
        return ensureStatus(Exchange, exchange, { conditions })
      },
    }),
}

const Release = ownKind(
  'Release',
  struct({ spec: struct({ image: t.string }), status: optional(struct({ readyImage: optional(t.string) })) }),
)
const Rollout = only(Deployment, {
  metadata: { generation: true },
  spec: { replicas: true, strategy: true, template: { spec: { containers: { image: true } } } },
  status: true,
})
const Running = only(Pod, { spec: { containers: { image: true } }, status: { phase: true } })

export const readyTooEarly: Pattern = {
  name: "the old Pods' readiness is reported for the new spec",
  source: 'https://github.com/project-koku/koku-service-operator/pull/176',
  scenario: {
    world: worldOf(Release),
    editable: [Release],
    neighbours: { deploymentController: deploymentController(), kubelet: kubelet() },
  },
  rules: {
    invariants: {
      'an image is called ready only once a Pod has run it'(cluster, { change }) {
        const release =
          change?.after?.kind === Release.kind ? cluster.get(Release, change.after.metadata) : null
        if (release?.status?.readyImage === undefined) return true
        return versionsOf(cluster, Running).some(
          ({ metadata, spec, status }) =>
            metadata.labels?.instance === instanceLabels(release).instance &&
            spec?.containers[0]?.image === release.status?.readyImage &&
            status?.phase === 'Running',
        )
      },
    },
    atRest: {
      'each Release is ready': each(Release, ({ spec, status }) => status?.readyImage === spec.image),
    },
  },
  controller: (mended) =>
    controller({
      name: 'ready-too-early',
      for: Release,
      uses: () => [writesStatus(Release), manages(Rollout)],
      *observe(key) {
        return { release: yield* get(Release, key), rollout: yield* get(Rollout, key) }
      },
      reconcile({ release, rollout }) {
        if (release === null || (rollout && !isControlledBy(rollout, release))) return []
        const labels = instanceLabels(release)
        const update = apply(Rollout, rollout, {
          metadata: childOf(Release, release),
          spec: {
            replicas: 1,
            selector: { matchLabels: labels },
            template: podsOf(labels, release.spec.image),
          },
        })
        if (update.length > 0) return update
        const isReady = mended ? isRolledOut(rollout) : (rollout?.status?.availableReplicas ?? 0) >= 1
        return isReady ? ensureStatus(Release, release, { readyImage: release.spec.image }) : []
      },
    }),
}

const Login = ownKind(
  'Login',
  struct({
    metadata: struct({ generation: optional(integer) }),
    spec: struct({ user: t.string }),
    status: optional(struct({ observedGeneration: optional(integer) })),
  }),
)
const Credentials = only(Secret, { data: true })

export const alreadySynced: Pattern = {
  name: 'a generation that was synced is skipped, though its child has gone',
  source: 'https://github.com/openshift/cloud-credential-operator/pull/131',
  scenario: { world: worldOf(Login) },
  rules: {
    atRest: {
      'each Login has a Secret with its user': each(
        Login,
        (login, cluster) =>
          childrenOf(cluster, Credentials, login)[0]?.data?.user === toBase64(login.spec.user),
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'already-synced',
      for: Login,
      uses: () => [writesStatus(Login), manages(Credentials)],
      *observe(key) {
        return { login: yield* get(Login, key), secret: yield* get(Credentials, key) }
      },
      reconcile({ login, secret }) {
        if (login === null) return []
        const { generation } = login.metadata
        if (!mended && login.status?.observedGeneration === generation) return []
        return [
          ...apply(Credentials, secret, {
            metadata: childOf(Login, login),
            data: { user: toBase64(login.spec.user) },
          }),
          ...ensureStatus(Login, login, { observedGeneration: generation }),
        ]
      },
    }),
}
