import { isList, isRecord, member, setMember, type Json, type JsonObject } from '../json.js'
import { toBase64 } from '../kubernetes/base64.js'
import { hashOf } from '../kubernetes/digest.js'
import type { Kind } from '../model/kind.js'
import { isSecretKeyRef } from '../model/secret-key-ref.js'

/** Names some fields: `true` for one that is meant whole. */
export type FieldMask = { readonly [field: string]: true | FieldMask | undefined }

/** Followed by the controller's name, it is the annotation that holds the digest of its intent. */
export const DIGEST_PREFIX = 'applied.purekube/'

/** A copy as `JSON.stringify` would send it, without `null`s. What JSON cannot carry is left for the plan's check. */
export function normalized(value: unknown): Json {
  if (typeof value !== 'object') return value as Json
  if (isList(value)) return value.map(normalized)
  if (!isRecord(value) || Symbol.toStringTag in value || isSecretKeyRef(value)) return value as Json
  if (typeof value.toJSON === 'function') return (value.toJSON as () => Json)()
  const result: Record<string, Json> = {}
  for (const name of Object.keys(value)) {
    const inner = value[name]
    if (inner !== undefined && inner !== null) setMember(result, name, normalized(inner))
  }
  return result
}

/** The fields that a controller wants to own. What the server sets is left out, in case an observed object was copied. */
export function intentOf(kind: Kind, desired: unknown): JsonObject {
  const { apiVersion: _apiVersion, kind: _kind, metadata, ...content } = normalized(desired) as JsonObject
  const { labels, annotations, finalizers, ownerReferences } = metadata as JsonObject
  const own = Object.entries(isRecord(annotations) ? annotations : {}).filter(
    ([key]) => !key.startsWith(DIGEST_PREFIX),
  )
  const writable = {
    labels,
    annotations: own.length > 0 ? Object.fromEntries(own) : undefined,
    finalizers,
    ownerReferences,
  }
  return { metadata: normalized(writable), ...withoutStringData(kind, content) }
}

const MOST_REMEMBERED = 200
const LONGEST_REMEMBERED = 10_000
const digests = new Map<string, string>()

/** One key often runs several times in a row with the same intents, and spelling one costs far less than hashing it. */
export function digestOf(intent: JsonObject): string {
  const text = JSON.stringify(intent)
  if (text.length > LONGEST_REMEMBERED) return hashOf(intent)
  const known = digests.get(text)
  if (known !== undefined) return known
  if (digests.size >= MOST_REMEMBERED) digests.clear()
  const digest = hashOf(intent)
  digests.set(text, digest)
  return digest
}

const isSecret = ({ apiVersion, kind }: Kind): boolean => apiVersion === 'v1' && kind === 'Secret'

/** A mask for the intent, in which a Secret's `stringData` has become `data`. */
export function maskOf(kind: Kind, mask: FieldMask, desired: object): FieldMask {
  const { stringData, ...rest } = mask
  if (!isSecret(kind) || stringData === undefined) return mask
  const all = Object.keys((desired as { stringData?: object }).stringData ?? {}).map(
    (key) => [key, true] as const,
  )
  const keys = stringData === true ? Object.fromEntries(all) : stringData
  return { ...rest, data: rest.data === true ? true : { ...rest.data, ...keys } }
}

/** The server stores `stringData` as `data`, and would not notice when others change it there. */
export function withoutStringData(kind: Kind, object: JsonObject): JsonObject {
  const { stringData, ...content } = object
  if (!isSecret(kind) || !isRecord(stringData)) return object
  const encoded = Object.entries(stringData).map(([key, value]) => [
    key,
    typeof value === 'string' ? toBase64(value) : value,
  ])
  return {
    ...content,
    data: { ...(content.data as JsonObject), ...(Object.fromEntries(encoded) as JsonObject) },
  }
}

/** A copy in which the masked fields are those of `source`, or absent where that has none. */
export function withFieldsOf(object: JsonObject, mask: FieldMask, source: unknown): JsonObject {
  const result = { ...object }
  for (const [name, inner] of Object.entries(mask)) {
    const [own, other] = [member(object, name), isRecord(source) ? member(source, name) : undefined]
    if (inner === undefined) continue
    const value =
      inner === true ? other : withFieldsOf(isRecord(own) ? (own as JsonObject) : {}, inner, other)
    if (value === undefined || (inner !== true && Object.keys(value as object).length === 0))
      delete result[name]
    else setMember(result, name, value)
  }
  return result
}
