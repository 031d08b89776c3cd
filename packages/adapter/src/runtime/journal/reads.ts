import { decode, type Codec, type Failure, type Manifest, type Read, type Undecodable } from '@purekube/core'
import { matchesSelector, type Kind, type KubeObject } from '@purekube/core'
import { appliedTo } from '@purekube/core/internal/children'
import { deepFreeze, isList, member } from '@purekube/core/internal/json'
import * as E from 'fp-ts/lib/Either.js'
import { withApplied } from '../../engine/cache/applied.js'
import { toEntry, type Entry } from '../../engine/cache/entry.js'
import { present, type ObjectRead } from '../../engine/reconcile/answer.js'
import { entriesFor } from '../../engine/reconcile/check-selection.js'
import type { Loop } from '../../engine/loop.js'
import type { RecordedRead } from './format.js'
import type { StandIns } from './masked.js'

type Ask = Extract<Read, { type: 'ask' }>
type Answer = Partial<Omit<RecordedRead, 'read'>>

/** A read as JSON. `get` and `tryGet` ask the same thing, so a journal does not tell them apart. */
export function describeRead(read: Read): RecordedRead['read'] {
  if (read.type === 'now' || read.type === 'ask') return read
  if (read.type === 'served') {
    const { apiVersion, kind, cluster } = read.kind
    const described = { type: read.type, apiVersion, kind, cluster }
    return described
  }
  const { type, namespace, kind } = read
  const which = type === 'get' ? { name: read.name } : { selector: read.selector, index: read.index }
  const where = { apiVersion: kind.apiVersion, kind: kind.kind, cluster: kind.cluster, namespace }
  return { type, ...where, ...which, ...(read.fresh ? { fresh: true } : {}) }
}

/** An answer as the cluster or the handler spelt it, so that a later codec can decode it anew. */
export function recordAnswer(loop: Loop, read: Read, answer: unknown): Answer {
  if (read.type === 'now' || read.type === 'served') return { answer }
  if (read.type === 'ask') {
    const reply = answer as E.Either<Failure, unknown>
    return E.isLeft(reply)
      ? { failure: reply.left.message }
      : { answer: encode(codecOf(loop, read), reply.right) }
  }
  const { objects, undecodable } = foundBy(read, answer)
  return { objects: objects.map((object) => recordObject(read.kind, object)), undecodable }
}

/** The objects in an answer, as the controller saw them. */
export function foundBy(
  read: ObjectRead,
  answer: unknown,
): { objects: readonly KubeObject[]; undecodable?: readonly Undecodable[] } {
  const found = isList(answer) ? answer : answer === null ? [] : [answer]
  if (!read.lenient) return { objects: found as readonly KubeObject[] }
  const items = found as readonly E.Either<Undecodable, KubeObject>[]
  const objects = items.filter(E.isRight).map(({ right }) => right)
  const undecodable = items.filter(E.isLeft).map(({ left }) => left)
  return undecodable.length > 0 ? { objects, undecodable } : { objects }
}

export const recordObject = (kind: Kind, object: KubeObject): Manifest =>
  encode(kind.codec, object) as Manifest

/** The answer that these objects give, with no codec in between. */
export function presentDecoded(read: ObjectRead, objects: readonly KubeObject[]): unknown {
  const entries = objects.map((object) => ({ metadata: object.metadata, object, indexed: {} }))
  return present(read, entries, '')
}

/** What today's codecs make of a recorded answer. */
export function restoreAnswer(loop: Loop, read: Read, recorded: RecordedRead, standIns: StandIns): unknown {
  if (read.type === 'now' || read.type === 'served') return recorded.answer
  if (read.type !== 'ask') {
    const selected = withinSelection(loop, read, recorded)
    if (!recorded.masked) return restoreObjects(read, selected, loop.applier)
    // Today's codec would need the values.
    const objects = (selected.objects ?? []).map((mask) => standIns.for(read.kind, mask as KubeObject))
    return presentDecoded(read, objects)
  }
  if (recorded.failure !== undefined) return E.left({ message: recorded.failure })
  const codec = codecOf(loop, read)
  const answer = codec ? decode(codec, recorded.answer) : E.right(recorded.answer)
  return E.isRight(answer) ? deepFreeze(answer) : E.left({ message: `${read.name}: ${answer.left.message}` })
}

/** Today's `uses` may select fewer objects. A journal need not have the fields that a field selector tests. */
function withinSelection(loop: Loop, read: ObjectRead, recorded: RecordedRead): RecordedRead {
  if (read.type === 'get' && read.fresh) return recorded
  const objects = (recorded.objects as readonly KubeObject[] | undefined)?.filter(({ metadata }) => {
    const { selector, watchNames } = entriesFor(loop, read.kind, metadata.namespace)[0] ?? {}
    return matchesSelector(selector ?? {}, metadata.labels) && (watchNames?.includes(metadata.name) ?? true)
  })
  return { ...recorded, objects }
}

function restoreObjects(
  read: ObjectRead,
  { objects = [], undecodable = [] }: RecordedRead,
  applier: string,
): unknown {
  const restore = (recorded: KubeObject): Entry => {
    const entry = toEntry(read.kind, recorded as Manifest)
    const applied = appliedTo(recorded)
    if (entry.object === undefined || Object.keys(applied).length === 0) return entry
    return { ...entry, object: withApplied(entry.object, applied, read.kind.sensitive) }
  }
  return present(
    read,
    [
      ...(objects as readonly KubeObject[]).map(restore),
      ...undecodable.map((problem) => ({
        metadata: { namespace: problem.namespace, name: problem.name, uid: '', resourceVersion: '' },
        problem,
        indexed: {},
      })),
    ],
    applier,
  )
}

function codecOf({ uses }: Loop, { system, name }: Ask): Codec | undefined {
  const use = uses.filter((one) => one.type === 'system').find((one) => one.system.name === system)
  return member(use?.system.queries, name)?.answer
}

function encode(codec: Codec | undefined, value: unknown): unknown {
  const encoder = codec as { encode?(value: unknown): unknown } | undefined
  return encoder?.encode ? encoder.encode(value) : value
}
