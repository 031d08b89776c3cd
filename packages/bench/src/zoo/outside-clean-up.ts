// Bugs in deleting what was made in an outside system.
import { addFinalizer, ask, call, controller, fail, formatKey, get, isTerminating } from '@purekube/core'
import { orElse, removeFinalizer, struct, system, talksTo, writes } from '@purekube/core'
import type { Controller, Plan } from '@purekube/core'
import { model } from '@purekube/testkit'
import * as t from 'io-ts'
import { FINALIZER, ownKind, worldOf } from './operators.js'
import type { Pattern } from './pattern.js'
import { each, noneTerminating } from './rules.js'

const Topic = ownKind('Topic', struct({}))

const Broker = system({
  name: 'broker',
  queries: { exists: { input: t.string, answer: t.boolean } },
  commands: { createTopic: { input: t.string }, deleteTopic: { input: t.string } },
})

const broker = model(Broker, () => new Set<string>(), {
  exists: (topics, name) => topics.has(name),
  createTopic: (topics, name) => topics.add(name),
  deleteTopic(topics, name) {
    if (!topics.delete(name)) throw new Error('404: no such topic')
  },
})

const common: Pick<Pattern, 'scenario' | 'rules'> = {
  scenario: { world: worldOf(Topic), models: [broker] },
  rules: {
    atRest: {
      'each Topic is in the broker': each(Topic, ({ metadata }, cluster) =>
        cluster.stateOf(broker).has(formatKey(metadata)),
      ),
      'the broker has no other': (cluster) => cluster.stateOf(broker).size <= cluster.list(Topic).length,
      'a deleted Topic goes': noneTerminating(Topic),
    },
  },
}

/** The steps that a Topic may need. `hold` and `release` are empty once the finalizer is on, or off. */
interface Steps {
  readonly isDeleted: boolean
  readonly exists: boolean
  readonly hold: Plan
  readonly release: Plan
  readonly make: Plan
  readonly drop: Plan
}

const topics = (name: string, decide: (steps: Steps) => Plan): Controller =>
  controller({
    name,
    for: Topic,
    uses: () => [writes(Topic, ['patch']), talksTo(Broker)],
    *observe(key) {
      const topic = yield* get(Topic, key)
      return topic && { topic, exists: yield* ask(Broker, 'exists', formatKey(key)) }
    },
    reconcile(seen) {
      if (seen === null) return []
      const { topic, exists } = seen
      if (exists._tag === 'Left') return [fail(exists.left.message)]
      return decide({
        isDeleted: isTerminating(topic),
        exists: exists.right,
        hold: addFinalizer(Topic, topic, FINALIZER),
        release: removeFinalizer(Topic, topic, FINALIZER),
        make: [call(Broker, 'createTopic', formatKey(topic.metadata))],
        drop: [call(Broker, 'deleteTopic', formatKey(topic.metadata))],
      })
    },
  })

export const goneIsAnError: Pattern = {
  name: 'clean-up fails when the outside resource has already gone',
  source: 'https://github.com/streamnative/pulsar-resources-operator/pull/122',
  ...common,
  controller: (mended) =>
    topics('gone-is-an-error', ({ isDeleted, exists, hold, release, make, drop }) => {
      if (isDeleted) return mended && !exists ? release : [...drop, ...release]
      return exists ? hold : [...hold, ...make]
    }),
}

export const lateFinalizer: Pattern = {
  name: 'the finalizer is added after the outside create',
  source: 'https://github.com/kubermatic/machine-controller/issues/581',
  ...common,
  controller: (mended) =>
    topics('late-finalizer', ({ isDeleted, exists, hold, release, make, drop }) => {
      if (isDeleted) return exists ? [...drop, ...release] : release
      if (exists) return hold
      return mended ? [...hold, ...make] : [...make, ...hold]
    }),
}

export const ignoredFailure: Pattern = {
  name: 'the finalizer is removed although clean-up failed',
  source: 'https://github.com/cfgate/cfgate/issues/45',
  ...common,
  controller: (mended) =>
    topics('ignored-failure', ({ isDeleted, exists, hold, release, make, drop }) => {
      if (!isDeleted) return exists ? hold : [...hold, ...make]
      if (!exists) return release
      return [...(mended ? drop : orElse(drop, () => [])), ...release]
    }),
}
