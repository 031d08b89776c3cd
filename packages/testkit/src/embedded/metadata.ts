import { jsonEqual, selectorProblem, type Json, type JsonObject, type ManifestMetadata } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { immutable, invalidValue } from './errors.js'
import { isEmpty, objectAt } from './json.js'
import type { Strategy } from './resource.js'

const isText = (value: unknown): boolean => typeof value === 'string'
const isNumber = (value: unknown): boolean => typeof value === 'number'
const isTextMap = (value: unknown): boolean => isRecord(value) && Object.values(value).every(isText)

const FIELDS = new Map<string, (value: unknown) => boolean>([
  ['name', isText],
  ['generateName', isText],
  ['namespace', isText],
  ['uid', isText],
  ['resourceVersion', isText],
  ['generation', isNumber],
  ['creationTimestamp', isText],
  ['deletionTimestamp', isText],
  ['deletionGracePeriodSeconds', isNumber],
  ['labels', isTextMap],
  ['annotations', isTextMap],
  ['ownerReferences', (value) => isList(value) && value.every(isRecord)],
  ['finalizers', (value) => isList(value) && value.every(isText)],
])

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?'
const NAMES = {
  subdomain: [
    new RegExp(`^(?=.{1,253}$)${LABEL}(\\.${LABEL})*$`),
    'a lowercase RFC 1123 subdomain of at most 253 characters',
  ],
  label: [new RegExp(`^(?=.{1,63}$)${LABEL}$`), 'a lowercase RFC 1123 label of at most 63 characters'],
  service: [new RegExp(`^(?=[a-z].{0,62}$)${LABEL}$`), 'a DNS-1035 label of at most 63 characters'],
  pathSegment: [/^(?!\.\.?$)[^/%]+$/, "a path segment, without '/' or '%'"],
} as const

const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion']
const ANNOTATION_BYTES = 256 * 1024

/** Drops unknown and empty fields and repeated owners. A field of the wrong type gives its name instead. */
export function normalizeMetadata(given: Json | undefined): ManifestMetadata | string {
  const fields = objectAt(given)
  const metadata: Record<string, Json | undefined> = { name: '' }
  for (const name in fields) {
    const [value, fits] = [fields[name], FIELDS.get(name)]
    if (!fits || value === null) continue
    if (!fits(value)) return name
    if (!isEmpty(value) || name === 'deletionGracePeriodSeconds') metadata[name] = value
  }
  const owners = metadata.ownerReferences as readonly JsonObject[] | undefined
  if (owners && owners.length > 1) {
    metadata.ownerReferences = owners.filter(
      (one, at) => owners.findIndex((other) => jsonEqual(one, other)) === at,
    )
  }
  return metadata as ManifestMetadata
}

export function nameProblems(path: string, name: string, rule: keyof typeof NAMES = 'subdomain'): string[] {
  const [pattern, description] = NAMES[rule]
  return pattern.test(name) ? [] : [invalidValue(path, name, `must be ${description}`)]
}

export function labelProblems(path: string, labels: Readonly<Record<string, string>>): string[] {
  const problem = selectorProblem({ matchLabels: labels })
  return problem ? [invalidValue(path, labels, problem)] : []
}

/** What an update leaves as it was is not checked again. */
export function metadataProblems(
  metadata: ManifestMetadata,
  before: ManifestMetadata | undefined,
  strategy: Strategy,
): string[] {
  const { name, labels, annotations, finalizers, ownerReferences } = metadata
  const problems = before ? changeProblems(metadata, before) : []
  if (name === '') problems.push('metadata.name: Required value: name or generateName is required')
  else if (!before) problems.push(...nameProblems('metadata.name', name, strategy.names))
  if (labels && labels !== before?.labels) problems.push(...labelProblems('metadata.labels', labels))
  if (annotations && annotations !== before?.annotations) problems.push(...annotationProblems(annotations))
  if (ownerReferences && ownerReferences !== before?.ownerReferences)
    problems.push(...ownerProblems(ownerReferences))
  if (finalizers && finalizers !== before?.finalizers)
    problems.push(...finalizerProblems(finalizers, strategy))
  return problems
}

function changeProblems(metadata: ManifestMetadata, before: ManifestMetadata): string[] {
  const added = before.deletionTimestamp
    ? metadata.finalizers?.filter((one) => !before.finalizers?.includes(one))
    : []
  const problems = added?.length
    ? [
        'metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted, ' +
          `found new finalizers []string{${added.map((one) => `"${one}"`).join(', ')}}`,
      ]
    : []
  for (const field of ['uid', 'deletionTimestamp', 'deletionGracePeriodSeconds']) {
    problems.push(...immutable(`metadata.${field}`, metadata[field], before[field]))
  }
  return problems
}

function annotationProblems(annotations: Readonly<Record<string, string>>): string[] {
  const entries = Object.entries(annotations)
  const bytes = entries.reduce((sum, [key, value]) => sum + key.length + Buffer.byteLength(value), 0)
  return [
    ...entries.flatMap(([key]) => labelProblems('metadata.annotations', { [key.toLowerCase()]: '' })),
    ...(bytes > ANNOTATION_BYTES
      ? [`metadata.annotations: Too long: may not be more than ${ANNOTATION_BYTES} bytes`]
      : []),
  ]
}

function ownerProblems(owners: readonly JsonObject[]): string[] {
  const path = 'metadata.ownerReferences'
  const problems = owners.flatMap((owner) =>
    ['apiVersion', 'kind', 'name', 'uid']
      .filter((field) => !owner[field] || !isText(owner[field]))
      .map((field) => invalidValue(`${path}.${field}`, '', 'must not be empty')),
  )
  if (owners.some(({ apiVersion, kind }) => apiVersion === 'v1' && kind === 'Event')) {
    problems.push(invalidValue(path, owners, '/v1, Kind=Event is disallowed from being an owner'))
  }
  if (owners.filter(({ controller }) => controller === true).length > 1) {
    problems.push(invalidValue(path, owners, 'Only one reference can have Controller set to true'))
  }
  return problems
}

const finalizerProblems = (finalizers: readonly string[], { builtIn }: Strategy): string[] =>
  finalizers.flatMap((name, at) =>
    builtIn && !name.includes('/') && !STANDARD_FINALIZERS.includes(name)
      ? [
          invalidValue(
            `metadata.finalizers[${at}]`,
            name,
            'name is neither a standard finalizer name nor is it fully qualified',
          ),
        ]
      : labelProblems('metadata.finalizers', { [name]: '' }),
  )
