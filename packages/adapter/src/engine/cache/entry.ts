import { decode, formatKey, jsonEqual } from '@purekube/core'
import type { DecodeError, Kind, KubeObject, Manifest, Metadata, Undecodable } from '@purekube/core'
import { appliedTo, CONTROLLER_INDEX, controllerOf, markSensitive } from '@purekube/core/internal/children'
import { deepFreeze, TooDeep } from '@purekube/core/internal/json'
import { project, shapeOf } from '@purekube/core/internal/shapes'
import { abandonPromises, isPromise } from '@purekube/core/internal/model'
import { memberOf } from '../errors.js'
import { appliedByController, withApplied } from './applied.js'

/** One object as one kind's codec sees it. Exactly one of `object` and `problem` is set. */
export interface Entry {
  readonly metadata: Metadata
  readonly object?: KubeObject
  readonly problem?: Undecodable
  /** The object as each controller that has applied to it sees it, by its `applier`. */
  readonly applied?: Readonly<Record<string, KubeObject>>
  /** An index is missing here when it cannot be worked out. The object might then be under any value. */
  readonly indexed: Readonly<Record<string, readonly string[]>>
}

type Indexes = Readonly<Record<string, (object: KubeObject) => readonly string[]>>

const NOT_INDEXED = Object.freeze({})

export function toEntry(kind: Kind, raw: Manifest): Entry {
  try {
    // The items of a built-in kind's list do not say what they are, unlike the objects of its watch.
    return decodeEntry(
      kind,
      raw.kind ? raw : { ...raw, apiVersion: raw.apiVersion ?? kind.apiVersion, kind: kind.kind },
    )
  } catch (error) {
    const cause = error instanceof TooDeep ? error.message : `its codec threw ${nameOf(error)}`
    return undecodable(kind, raw, cause, NOT_INDEXED)
  }
}

// An error's message can quote the value that it choked on.
function nameOf(error: unknown): string {
  const name = memberOf(error, 'name')
  return typeof name === 'string' && /^\w*Error$/.test(name) ? name : 'something'
}

function decodeEntry(kind: Kind, raw: Manifest): Entry {
  const decoded = decode(kind.codec, raw)
  if (decoded._tag === 'Left') {
    const { indexed } = indexValues(kind, salvage(kind, raw, decoded.left))
    return undecodable(kind, raw, decoded.left.message, indexed)
  }
  const object = deepFreeze(withFallbackVersion(kind, raw, decoded.right))
  const { indexed, broken } = indexValues(kind, object)
  if (broken !== undefined) return undecodable(kind, raw, broken, indexed)
  if (kind.sensitive) markSensitive(object)
  const records = appliedByController(raw)
  if (records === undefined) return { metadata: object.metadata, object, indexed }
  const applied = Object.entries(records).map(
    ([name, record]) => [name, withApplied(object, record, kind.sensitive)] as const,
  )
  return { metadata: object.metadata, object, indexed, applied: Object.fromEntries(applied) }
}

/** An object that came in a fallback version says so, because a reference to it must name that version. */
const withFallbackVersion = (kind: Kind, { apiVersion }: Manifest, object: KubeObject): KubeObject =>
  kind.fallbackVersions && apiVersion !== undefined && apiVersion !== kind.apiVersion
    ? Object.assign({ apiVersion }, object)
    : object

function undecodable(kind: Kind, raw: Manifest, cause: string, indexed: Entry['indexed']): Entry {
  const {
    name,
    namespace,
    uid = '',
    resourceVersion = '',
    labels,
    deletionTimestamp,
    ownerReferences,
  } = raw.metadata
  const message = `cannot decode ${kind.kind} ${formatKey(raw.metadata)}: ${cause}`
  return {
    metadata: { name, namespace, uid, resourceVersion, labels, deletionTimestamp, ownerReferences },
    problem: Object.freeze({ namespace: namespace ?? '', name, message }),
    indexed,
  }
}

function indexValues(kind: Kind, object: KubeObject): { indexed: Entry['indexed']; broken?: string } {
  let indexed: Entry['indexed'] = NOT_INDEXED
  let broken: string | undefined
  const indexes: Indexes = kind.indexes
  for (const name in indexes) {
    try {
      const values: unknown = indexes[name]?.(object) ?? []
      if (typeof values === 'string' || isPromise(values)) {
        abandonPromises(values)
        broken = `its index "${name}" must return a list of values`
      } else indexed = { ...indexed, [name]: [...(values as string[])] }
    } catch (error) {
      broken = `its index "${name}" threw ${nameOf(error)}`
    }
  }
  return { indexed, broken }
}

/** The declared fields, with each faulty one made to throw. An index that needs only sound fields still works. */
function salvage(kind: Kind, raw: Manifest, { paths }: DecodeError): KubeObject {
  const remains = structuredClone(project(shapeOf(kind.codec), raw))
  const refuse = (): never => {
    throw new Error('this field did not decode')
  }
  for (const path of [...paths].sort((a, b) => b.length - a.length)) {
    const parent = path
      .slice(0, -1)
      .reduce((value, step) => (value as Record<string, unknown> | undefined)?.[step], remains)
    const field = path.at(-1)
    if (field === undefined) return new Proxy({} as KubeObject, { get: refuse })
    if (typeof parent === 'object' && parent !== null) {
      Object.defineProperty(parent, field, { get: refuse, enumerable: true, configurable: true })
    }
  }
  return remains as KubeObject
}

/** Whether every read would give the same answer, the resourceVersion aside. */
export function readsAlike(a: Entry, b: Entry): boolean {
  const unversioned = ({ metadata, object, problem, indexed, applied }: Entry): object => ({
    ...(object ?? { problem, indexed }),
    metadata: {
      ...metadata,
      resourceVersion: undefined,
      applied: applied && Object.values(applied).map(appliedTo),
    },
  })
  return jsonEqual(unversioned(a), unversioned(b))
}

/** The values under which an index has an entry, or `undefined` if it might have any. */
export function indexedUnder(entry: Entry, index: string): readonly string[] | undefined {
  if (index !== CONTROLLER_INDEX) return entry.indexed[index]
  const uid = controllerOf(entry.metadata)?.uid
  return uid === undefined ? [] : [uid]
}
