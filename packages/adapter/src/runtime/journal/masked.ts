import { formatKey, type JsonObject, type Kind, type KubeObject } from '@purekube/core'
import { markSensitive } from '@purekube/core/internal/children'
import { isRecord } from '@purekube/core/internal/json'
import { isSecret } from '../../engine/writes/generated.js'
import { REDACTED } from '../../engine/writes/mask.js'

type Fields = Readonly<Record<string, unknown>>
type Type = Pick<Kind, 'apiVersion' | 'kind'>

const ORDINARY_METADATA = [
  'name',
  'generateName',
  'namespace',
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'labels',
  'finalizers',
  'ownerReferences',
]

const mapFields = (fields: Fields, change: (value: unknown, name: string) => unknown): Fields =>
  Object.fromEntries(
    Object.entries(fields)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, change(value, name)]),
  )

/** A Secret's `type` and `immutable` say nothing of its values. In another kind, they could be anything. */
const isOrdinary = (type: Type, field: string): boolean =>
  ['apiVersion', 'kind'].includes(field) || (isSecret(type) && ['type', 'immutable'].includes(field))

/** An object or a patch without the fields, other than `metadata`, that anyone may know. */
export const withoutOrdinary = (type: Type, body: Fields): JsonObject =>
  Object.fromEntries(Object.entries(body).filter(([field]) => !isOrdinary(type, field))) as JsonObject

/** One level of a plain object's keys. A codec may have parsed deeper ones out of a value. */
const keysOnly = (value: unknown): unknown =>
  isRecord(value) && Object.prototype.toString.call(value) === '[object Object]'
    ? mapFields(value, () => REDACTED)
    : REDACTED

function maskMetadata(type: Type, metadata: Fields): Fields {
  return mapFields(metadata, (value, name) => {
    // What was applied to another kind can quote the items of its lists.
    if (ORDINARY_METADATA.includes(name) || (name === 'applied' && isSecret(type))) return value
    return name === 'annotations' ? keysOnly(value) : REDACTED
  })
}

const masks = new WeakMap<KubeObject, KubeObject>()

/** A sensitive object as a journal may hold it: its ordinary metadata, and which keys it has. */
export function masked(type: Type, object: KubeObject): KubeObject {
  const mask =
    masks.get(object) ??
    (mapFields(object, (value, field) => {
      if (field === 'metadata') return maskMetadata(type, value as Fields)
      return isOrdinary(type, field) ? value : keysOnly(value)
    }) as KubeObject)
  masks.set(object, mask)
  return mask
}

/** The code needs a value that the journal does not hold. */
export class WithheldValue extends Error {}

/** Makes objects that stand in for masked ones, and notes whether code fetches a withheld value from one. */
export class StandIns {
  /** It is kept, since the code may catch what is thrown. */
  needed: WithheldValue | undefined

  /** A fetch gives the value in `real`, and throws if there is no such object. */
  for(type: Type, mask: KubeObject, real?: KubeObject): KubeObject {
    const copy = structuredClone(mask)
    markSensitive(copy)
    this.guard(copy, real, `${type.kind} ${formatKey(mask.metadata)} `)
    return copy
  }

  private guard(copy: object, real: Fields | undefined, path: string): void {
    for (const [name, value] of Object.entries(copy as Fields)) {
      const get = (): unknown => {
        this.needed ??= new WithheldValue(`it needs ${path}${name}, which is withheld as sensitive`)
        if (real === undefined) throw this.needed
        return real[name]
      }
      if (value === REDACTED) Object.defineProperty(copy, name, { get })
      else if (typeof value === 'object' && value !== null)
        this.guard(value, real?.[name] as Fields | undefined, `${path}${name}.`)
    }
    Object.freeze(copy)
  }
}
