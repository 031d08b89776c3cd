import { shapeOf, type Shape } from '../codec/shape.js'
import { writtenShape } from '../codec/written.js'
import { jsonEqual, member, type JsonObject } from '../json.js'
import type { Kind } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import type { CrdOptions } from './options.js'
import { ANYTHING, compact, withRules, type OpenApi, type Place } from './open-api.js'
import { schemaOf } from './schema.js'
import { widen } from './union.js'

type Warn = (warning: string) => void

/** An entry of a CRD's `versions`, from the kinds that declare it. One with `crd` speaks for them all. */
export function versionOf(
  kinds: readonly [Kind, ...Kind[]],
  { storage, writesStatus }: { readonly storage: boolean; readonly writesStatus: boolean },
  warn: Warn,
): JsonObject {
  const head = { name: versionName(kinds[0]), served: true, storage }
  const [own, ...twins] = kinds.filter((kind) => kind.crd).map((kind) => ownVersion(kind, writesStatus, warn))
  if (twins.some((twin) => !jsonEqual(twin, own)))
    throw new Misuse(`${nameOf(kinds[0])} is declared twice with crd, and the two differ: keep crd on one`)
  if (own) return { ...head, ...own }
  const openAPIV3Schema = kinds.map((kind) => rootSchema(kind, placeOf(kind, warn))).reduce(widen)
  return { ...head, schema: { openAPIV3Schema }, ...(writesStatus && { subresources: { status: {} } }) }
}

export const versionName = ({ apiVersion }: Kind): string => apiVersion.slice(apiVersion.indexOf('/') + 1)

const nameOf = (kind: Kind): string => `${kind.kind} ${versionName(kind)}`

function placeOf(kind: Kind, warn: Warn): Place {
  const sentence = (path: string, problem: string): string =>
    `${nameOf(kind)}: ${path && `${path}: `}${problem}`
  return {
    path: '',
    own: kind.crd !== undefined,
    warn: (path, problem) => warn(sentence(path, problem)),
    refuse: (path, problem) => {
      throw new Misuse(sentence(path, problem))
    },
  }
}

function rootSchema(kind: Kind, place: Place): OpenApi {
  const shape = writtenShape(kind)
  for (const name of demandedMetadata(shapeOf(kind.codec)))
    place.warn(
      `metadata.${name}`,
      'a CRD can constrain no metadata but the name, and admits more than the codec',
    )
  if (shape.type === 'object' || (place.own && shape.type === 'union')) return schemaOf(shape, place)
  place.warn('', 'the codec is not one struct, so the CRD admits anything')
  return { type: 'object', ...ANYTHING }
}

const ALWAYS_THERE = ['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'namespace']

function demandedMetadata(root: Shape): string[] {
  const metadata = root.type === 'object' ? root.fields.get('metadata')?.shape : undefined
  return [...(metadata?.type === 'object' ? metadata.fields : [])]
    .filter(([name, { shape, required }]) => shape.constraints ?? (required && !ALWAYS_THERE.includes(name)))
    .map(([name]) => name)
    .filter((name) => name !== 'name')
}

function ownVersion(kind: Kind, writesStatus: boolean, warn: Warn): JsonObject {
  const { description, rules, columns, scale, deprecated }: CrdOptions = kind.crd ?? {}
  const place = placeOf(kind, warn)
  const root = rootSchema(kind, place)
  const properties = {
    apiVersion: { type: 'string' },
    kind: { type: 'string' },
    metadata: { type: 'object' },
    ...root.properties,
    ...(writesStatus && !root.properties?.status && { status: { type: 'object', ...ANYTHING } }),
  }
  const schema = withRules({ ...compact({ description }), ...root, properties }, rules ?? [])
  for (const { name, jsonPath } of columns ?? []) {
    if (!reaches(schema, jsonPath))
      place.warn('', `the column "${name}" shows ${jsonPath}, which is no field`)
  }
  for (const [option, path] of Object.entries(compact(scale ?? {}) as Record<string, string>)) {
    if (!reaches(schema, path)) place.refuse('', `crd.scale.${option} is ${path}, which is no field`)
  }
  const subresources = compact({ status: properties.status && {}, scale: scale && compact(scale) })
  return compact({
    deprecated: deprecated ? true : undefined,
    deprecationWarning: typeof deprecated === 'string' ? deprecated : undefined,
    additionalPrinterColumns: columns?.map(compact),
    schema: { openAPIV3Schema: schema },
    subresources: Object.keys(subresources).length > 0 ? subresources : undefined,
  })
}

/** Whether the plain steps at the start of a JSONPath lead to something that is kept. */
function reaches(root: OpenApi, jsonPath: string): boolean {
  const [, ...steps] = (/^(\.[\w-]+)*/.exec(jsonPath)?.[0] ?? '').split('.')
  const descend = (schema: OpenApi | undefined, step: string): OpenApi | undefined =>
    member(schema?.properties, step) ??
    schema?.additionalProperties ??
    (schema?.['x-kubernetes-preserve-unknown-fields'] ? ANYTHING : undefined)
  return steps[0] === 'metadata' || steps.reduce(descend, root) !== undefined
}
