import { createHash } from 'node:crypto'
import { dump } from 'js-yaml'
import type { Manifest } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'

type Fields = Readonly<Record<string, unknown>>
type Refuse = (problem: string) => never
/** Checks the value of a field and returns what it evidently means. */
type Reader = (value: unknown, field: string, refuse: Refuse) => unknown

const MAX_NAME_LENGTH = 63
const NAME_SUFFIX_LENGTH = 10

const KIND = /^[a-z][a-z\d-]*$/i
const API_VERSION = /^([a-z\d.-]+\/)?[a-z][a-z\d-]*$/
const TIME_WITH_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/

const text: Reader = (value, field, refuse) => {
  if (typeof value === 'string') return value
  // The text cannot be recovered: 1.10, 010 and yes are already 1.1, 8 and true.
  return refuse(`${field} must be a string${typeof value === 'object' ? '' : '; put it in quotes'}`)
}

const requiredText: Reader = (value, field, refuse) =>
  isUnset(value) ? refuse(`${field} is missing`) : text(value, field, refuse)

const integer: Reader = (value, field, refuse) =>
  typeof value !== 'object' && /^\d+$/.test(String(value))
    ? Number(value)
    : refuse(`${field} must be an integer`)

// In UTC, as a server stores it, so that times sort as text.
const time: Reader = (value, field, refuse) => {
  const instant = typeof value === 'string' && TIME_WITH_ZONE.test(value) ? Date.parse(value) : NaN
  if (Number.isNaN(instant)) return refuse(`${field} must be a time such as 2024-01-31T12:00:00Z`)
  return new Date(instant).toISOString().replace('.000Z', 'Z')
}

const textMap: Reader = (value, field, refuse) => {
  if (!isRecord(value)) return refuse(`${field} must be a map`)
  const entries = Object.entries(value)
  if (entries.every(([, member]) => typeof member === 'string')) return value
  return Object.fromEntries(
    entries.map(([key, member]) => [key, text(member ?? '', `${field}.${key}`, refuse)]),
  )
}

const ownerReference: Reader = (value, field, refuse) => {
  if (!isRecord(value)) return refuse(`${field} must be a map`)
  for (const key of ['apiVersion', 'kind', 'name', 'uid']) requiredText(value[key], `${field}.${key}`, refuse)
  for (const key of ['controller', 'blockOwnerDeletion']) {
    if (typeof (value[key] ?? false) !== 'boolean') refuse(`${field}.${key} must be true or false`)
  }
  return Object.fromEntries(Object.entries(value).filter(([, member]) => member !== null))
}

function listOf(item: Reader): Reader {
  return (value, field, refuse) =>
    isList(value)
      ? value.map((member, index) => item(member, `${field}[${index}]`, refuse))
      : refuse(`${field} must be a list`)
}

const METADATA_READERS = new Map<string, Reader>([
  ['name', text],
  ['generateName', text],
  ['namespace', text],
  ['uid', text],
  [
    'resourceVersion',
    (value, ...rest) => (Number.isSafeInteger(value) ? String(value) : text(value, ...rest)),
  ],
  ['generation', integer],
  ['creationTimestamp', time],
  ['deletionTimestamp', time],
  ['labels', textMap],
  ['annotations', textMap],
  ['finalizers', listOf(text)],
  ['ownerReferences', listOf(ownerReference)],
])

/** Checks what all objects have in common. The rest is for the codec of the object's kind. */
export function toManifest(value: unknown, refuse: Refuse): Manifest {
  if (!isRecord(value)) return refuse('expected a Kubernetes object, with apiVersion, kind and metadata')
  requiredText(value.kind, 'kind', refuse)
  requiredText(value.apiVersion, 'apiVersion', refuse)
  // A mistyped kind would otherwise pass for one that the controller does not use.
  if (!KIND.test(String(value.kind))) refuse('kind must be one word in ASCII, such as ConfigMap')
  if (!API_VERSION.test(String(value.apiVersion))) refuse('apiVersion must look like v1 or apps/v1')
  const metadata = readMetadata(value.metadata ?? {}, refuse)
  const name = metadata.name ?? generatedName({ ...value, metadata }, metadata.generateName)
  requiredText(name, 'metadata.name', refuse)
  return { ...value, metadata: { ...metadata, name } } as Manifest
}

function readMetadata(metadata: unknown, refuse: Refuse): Fields {
  if (!isRecord(metadata)) return refuse('metadata must be a map')
  return Object.fromEntries(
    Object.entries(metadata)
      .filter(([, value]) => !isUnset(value))
      .map(([key, value]) => [key, METADATA_READERS.get(key)?.(value, `metadata.${key}`, refuse) ?? value]),
  )
}

function isUnset(value: unknown): boolean {
  return value === undefined || value === null || value === ''
}

// A server would pick a random suffix. A hash of the content keeps plans repeatable in any file order.
function generatedName(object: Fields, prefix: unknown): string | undefined {
  if (typeof prefix !== 'string') return undefined
  const hash = createHash('sha256').update(dump(object, { sortKeys: true, noRefs: true }))
  return (
    prefix.slice(0, MAX_NAME_LENGTH - NAME_SUFFIX_LENGTH) + hash.digest('hex').slice(0, NAME_SUFFIX_LENGTH)
  )
}
