import {
  conditionList,
  labelSelector,
  type Codec,
  type Json,
  type JsonObject,
  type Kind,
  type Manifest,
} from '@purekube/core'
import { accepts, shapeOf, type Shape } from '@purekube/core/internal/shapes'
import * as fc from 'fast-check'
import {
  arbitraryConditions,
  arbitraryMetadata,
  arbitrarySelector,
  word,
  type MetadataConstraints,
} from './kubernetes.js'

const MAX_DEPTH = 8

/** Small values that a codec accepts. Strings come from a few short words, so that references often resolve. */
export const arbitraryValue = <A>(codec: Codec<A>): fc.Arbitrary<A> =>
  valuesOf(shapeOf(codec), 0) as fc.Arbitrary<A>

/** Narrows {@link arbitraryOf}. */
export interface ObjectConstraints extends MetadataConstraints {
  /** Arbitraries for whole top-level fields, such as `spec`, in place of the derived ones. Default: none. */
  readonly fields?: Readonly<Record<string, fc.Arbitrary<Json | undefined>>>
}

/** Manifests of a kind, derived from its codec. */
export function arbitraryOf(
  kind: Kind,
  { fields = {}, ...constraints }: ObjectConstraints = {},
): fc.Arbitrary<Manifest> {
  const metadata = arbitraryMetadata(
    kind.scope === 'Cluster' ? { ...constraints, namespaces: [] } : constraints,
  )
  const shape = shapeOf(kind.codec)
  const variants = (shape.type === 'union' ? shape.members : [shape]).map((variant) => {
    if (variant.type !== 'object')
      throw new TypeError(`the codec of ${kind.kind} does not describe an object`)
    const rest = [...variant.fields].filter(([name]) => name !== 'metadata' && !(name in fields))
    return unchecked({ ...variant, fields: new Map(rest) }, 0) as fc.Arbitrary<JsonObject>
  })
  return fc.tuple(metadata, fc.oneof(...variants), fc.record(fields)).map(([metadata, derived, given]) => ({
    apiVersion: kind.apiVersion,
    kind: kind.kind,
    metadata,
    ...derived,
    ...given,
  }))
}

/** Up to `max` manifests of a kind (default 3), no two of one name. */
export const arbitraryObjects = (
  kind: Kind,
  { max = 3, ...constraints }: ObjectConstraints & { readonly max?: number } = {},
): fc.Arbitrary<Manifest[]> =>
  fc.uniqueArray(arbitraryOf(kind, constraints), {
    maxLength: max,
    selector: ({ metadata }) => `${metadata.namespace}/${metadata.name}`,
  })

function valuesOf(shape: Shape, depth: number): fc.Arbitrary<unknown> {
  if (shape.codec === conditionList) return arbitraryConditions()
  if (shape.codec === labelSelector) return arbitrarySelector()
  const candidates = unchecked(shape, depth)
  const tag = (shape.codec as { _tag?: string })._tag
  if (tag !== 'RefinementType' && shape.type !== 'unknown') return candidates
  // A filter that nothing passes would never end.
  const passing = fc.sample(candidates, { seed: 0, numRuns: 200 }).filter((value) => accepts(shape, value))
  if (passing.length > 0) return candidates.filter((value) => accepts(shape, value))
  if (shape.default !== undefined) return fc.constant(shape.default)
  throw new TypeError(
    `cannot derive values for the codec ${shape.codec.name}: give an arbitrary for its field`,
  )
}

function unchecked(shape: Shape, depth: number): fc.Arbitrary<unknown> {
  const inner = (child: Shape): fc.Arbitrary<unknown> => valuesOf(child, depth + 1)
  const shallow = depth < MAX_DEPTH
  switch (shape.type) {
    case 'object': {
      const fields = [...shape.fields].filter(
        ([, field]) => field.required || shallow || field.shape.default !== undefined,
      )
      const requiredKeys = fields
        .filter(([, field]) => field.required || field.shape.default !== undefined)
        .map(([name]) => name)
      return fc.record(Object.fromEntries(fields.map(([name, field]) => [name, inner(field.shape)])), {
        requiredKeys,
        noNullPrototype: true,
      })
    }
    case 'map':
      return shallow
        ? fc.dictionary(word, inner(shape.values), { maxKeys: 3, noNullPrototype: true })
        : fc.constant({})
    case 'list':
      return shallow ? fc.array(inner(shape.items), { maxLength: 3 }) : fc.constant([])
    case 'union': {
      const finite = shape.members.filter(({ type }) => shallow || type !== 'recursive')
      return fc.oneof(...finite.map(inner))
    }
    case 'recursive':
      return inner(shape.unfold())
    case 'enum':
      return fc.constantFrom(...shape.values)
    case 'string':
      return word
    case 'integer':
    case 'number':
      return fc.nat(3)
    case 'boolean':
      return fc.boolean()
    case 'null':
      return fc.constant(null)
    case 'undefined':
      return fc.constant(undefined)
    case 'unknown':
      return fc.oneof(word, fc.nat(3), fc.boolean(), fc.constant({}), fc.constant([]))
  }
}
