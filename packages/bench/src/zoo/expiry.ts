// Bugs that miss the moment at which something expires.
import { ask, call, controller, fail, field, formatKey, get, integer, now, optional } from '@purekube/core'
import {
  patchStatus,
  reads,
  remove,
  requeueAfter,
  struct,
  system,
  talksTo,
  timestamp,
  writes,
} from '@purekube/core'
import { model } from '@purekube/testkit'
import * as t from 'io-ts'
import { ownKind, worldOf } from './operators.js'
import type { Pattern } from './pattern.js'
import { each } from './rules.js'

const Task = ownKind(
  'Task',
  struct({
    spec: struct({ ttlSeconds: field(integer, { minimum: 60, maximum: 86_400 }) }),
    status: optional(struct({ finishedAt: optional(t.string) })),
  }),
)

export const unwatchedTtl: Pattern = {
  name: 'nothing wakes the controller when a time to live ends',
  source: 'https://github.com/kubeflow/trainer/issues/1533',
  scenario: { world: worldOf(Task) },
  rules: {
    atRest: {
      'each Task has finished, and is not a minute past its time to live': each(
        Task,
        ({ spec, status }, cluster) =>
          cluster.now < Date.parse(status?.finishedAt ?? '') + (spec.ttlSeconds + 60) * 1000,
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'unwatched-ttl',
      for: Task,
      uses: () => [writes(Task, ['patchStatus', 'delete'])],
      *observe(key) {
        return { task: yield* get(Task, key), time: yield* now() }
      },
      reconcile({ task, time }) {
        if (task === null) return []
        const finishedAt = task.status?.finishedAt
        if (finishedAt === undefined) return [patchStatus(Task, task, { finishedAt: timestamp(time) })]
        const secondsLeft = task.spec.ttlSeconds - (time - Date.parse(finishedAt)) / 1000
        if (secondsLeft <= 0) return [remove(Task, task, { ifUnchanged: true })]
        return mended ? [requeueAfter(Math.ceil(secondsLeft))] : []
      },
    }),
}

const Token = ownKind(
  'Token',
  struct({ spec: struct({ hours: field(integer, { minimum: 2, maximum: 24 }) }) }),
)

const Issuer = system({
  name: 'issuer',
  queries: { expiry: { input: t.string, answer: t.union([t.number, t.null]) } },
  commands: { issue: { input: struct({ name: t.string, seconds: t.number }) } },
})

const issuer = model(Issuer, () => new Map<string, number>(), {
  expiry: (tokens, name) => tokens.get(name) ?? null,
  issue: (tokens, { name, seconds }, context) => tokens.set(name, context.now + seconds * 1000),
})

export const lostRenewal: Pattern = {
  name: 'the delay to the next renewal is not positive, so none is asked for',
  source: 'https://github.com/SlinkyProject/slurm-operator/issues/240',
  scenario: { world: worldOf(Token), models: [issuer] },
  rules: {
    atRest: {
      'each Token is valid': each(
        Token,
        ({ metadata }, cluster) => (cluster.stateOf(issuer).get(formatKey(metadata)) ?? 0) > cluster.now,
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'lost-renewal',
      for: Token,
      uses: () => [reads(Token), talksTo(Issuer)],
      *observe(key) {
        const token = yield* get(Token, key)
        return token && { token, expiry: yield* ask(Issuer, 'expiry', formatKey(key)), time: yield* now() }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { token, expiry, time } = seen
        if (expiry._tag === 'Left') return [fail(expiry.left.message)]
        const seconds = token.spec.hours * 3600
        const issue = call(Issuer, 'issue', { name: formatKey(token.metadata), seconds })
        const renewLater = requeueAfter(seconds * 0.8)
        if (expiry.right === null) return [issue, renewLater]
        const delay = (expiry.right - time) / 1000 - seconds * 0.2
        if (delay > 0) return [requeueAfter(Math.ceil(delay))]
        return mended ? [issue, renewLater] : [issue]
      },
    }),
}
