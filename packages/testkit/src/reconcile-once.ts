import {
  checkOptional,
  checkRead,
  checkSelection,
  Credentials,
  decide,
  isWithinReach,
  newReconcile,
  present,
  satisfies,
  toEntry,
} from '@purekube/adapter/internal/decide'
import { loopsOf, unservedKinds, type Loop } from '@purekube/adapter/internal/config'
import type { ObjectRead } from '@purekube/adapter/internal/decide'
import type { Controller, Manifest, Plan, Read } from '@purekube/core'
import { withoutStringData } from '@purekube/core/internal/children'
import { apiVersionsOf, checkArgument, expects, type Signature } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import type { Model } from './scenario/model.js'
import { SCENARIO, vetOptions, WORLD } from './scenario/options.js'
import { configOf, startOf, type World } from './scenario/world.js'

/** A world for a single reconcile. */
export interface Situation extends World {
  /** What fresh reads see, where the cache is meant to be stale. Default: the same objects. */
  readonly fresh?: readonly Manifest[]
  /** They answer the queries. Default: none. */
  readonly models?: readonly Model[]
}

const SITUATION: Signature<keyof Situation> = {
  known: {
    ...WORLD.known,
    fresh: { ...WORLD.known.objects, required: false },
    models: SCENARIO.known.models,
  },
  refused: { config: 'write { settings }' },
}

/** What one reconcile read and planned. */
export interface Reconciled<Observed> {
  /** What `observe` returned. */
  readonly observed: Observed
  /** What `reconcile` returned. */
  readonly actions: Plan
  /** The reads that it made, in order. */
  readonly reads: readonly Read[]
}

/**
 * Observes one key among some manifests, through the codecs as production does, and gives the plan.
 * Nothing is carried out. An object without a uid gets `uid-<name>`, and without a version `1`.
 */
export function reconcileOnce<Observed>(
  controller: Controller<Observed>,
  key: string,
  situation: Situation,
): Reconciled<Observed> {
  checkArgument('reconcileOnce', `the key, such as 'namespace/name',`, key, expects.string)
  vetOptions('reconcileOnce', situation, SITUATION)
  const [loop] = loopsOf(controller, configOf(controller, situation)) as [Loop]
  const context = { now: startOf(situation) }
  const unserved = unservedKinds([loop], situation.unserved)
  const credentials = new Credentials()
  const answer = (read: Read): unknown => {
    if (read.type === 'now') return context.now
    if (read.type === 'served') {
      checkOptional(loop, read.kind)
      return !unserved.includes(read.kind)
    }
    if (read.type !== 'ask') {
      const objects = (read.fresh && situation.fresh) || situation.objects
      return lookUp(read, unserved.includes(read.kind) ? [] : objects, loop)
    }
    const model = situation.models?.find((one) => one.system.name === read.system)
    if (model === undefined) throw new Error(`${read.system} was asked ${read.name}, but has no model`)
    const state = model.initial(situation, context)
    const perform = (): unknown => model.perform(state, read.name, credentials.fillIn(read.input), context)
    return E.tryCatch(
      () => credentials.concealIn(perform(), model.system.queries[read.name]?.answer),
      (error) => ({ message: credentials.messageOf(error) }),
    )
  }
  const reconcile = newReconcile(loop, key)
  const actions = decide(reconcile, answer) as Plan
  return { observed: reconcile.observed as Observed, actions, reads: reconcile.reads.map(({ read }) => read) }
}

function lookUp(read: ObjectRead, objects: readonly Manifest[], loop: Loop): unknown {
  checkRead(read)
  checkSelection(loop, read)
  const { kind } = read
  const entries = objects
    .filter((object) => object.kind === kind.kind && apiVersionsOf(kind).includes(object.apiVersion))
    .filter((object) => read.type === 'list' || object.metadata.name === read.name)
    .map((object) => {
      const namespace = kind.scope === 'Namespaced' ? (object.metadata.namespace ?? 'default') : undefined
      const metadata = {
        uid: `uid-${object.metadata.name}`,
        resourceVersion: '1',
        ...object.metadata,
        namespace,
      }
      return { ...(withoutStringData(kind, object) as Manifest), metadata }
    })
    .filter((object) => isWithinReach(loop, read, object))
    .map((object) => toEntry(kind, object))
  return present(
    read,
    entries.filter((entry) => satisfies(entry, read)),
    loop.applier,
  )
}
