import type { Codec, Json, JsonObject, Kind, Manifest } from '@purekube/core'
import { shapeAt, shapeOf, writtenShape } from '@purekube/core/internal/shapes'
import * as fc from 'fast-check'
import { problemsAsNew } from '../embedded/custom/own-kinds.js'
import { arbitraryMetadata, type MetadataConstraints } from './kubernetes.js'
import { stringsFor } from './scalars.js'
import { ROOT, unchecked, valuesOf } from './values.js'

/**
 * Values that a codec accepts and its constraints allow. They are small, or lie at a bound.
 * Strings come from a few short words, so that references often resolve.
 */
export const arbitraryValue = <A>(codec: Codec<A>): fc.Arbitrary<A> =>
  valuesOf(shapeOf(codec), ROOT) as fc.Arbitrary<A>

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
  const metadata = arbitraryMetadata({
    ...constraints,
    names: constraints.names ?? namesFor(kind),
    ...(kind.scope === 'Cluster' && { namespaces: [] }),
  })
  const shape = shapeOf(kind.codec)
  const variants = (shape.type === 'union' ? shape.members : [shape]).map((variant) => {
    if (variant.type !== 'object')
      throw new TypeError(`the codec of ${kind.kind} does not describe an object`)
    const rest = [...variant.fields].filter(([name]) => name !== 'metadata' && !(name in fields))
    return unchecked({ ...variant, fields: new Map(rest) }, ROOT) as fc.Arbitrary<JsonObject>
  })
  const objects = fc
    .tuple(metadata, fc.oneof(...variants), fc.record(fields))
    .map(([metadata, derived, given]) => ({
      apiVersion: kind.apiVersion,
      kind: kind.kind,
      metadata,
      ...derived,
      ...given,
    }))
  return kind.crd ? onlyValid(kind, objects) : objects
}

const MOST_MISSES = 2000

/** CEL rules cannot guide a draw, so they sift it. A filter that nothing passes would never end. */
function onlyValid(kind: Kind, objects: fc.Arbitrary<Manifest>): fc.Arbitrary<Manifest> {
  let misses = 0
  return objects.filter((object) => {
    const [problem] = problemsAsNew(kind, object)
    misses = problem === undefined ? 0 : misses + 1
    if (misses < MOST_MISSES) return problem === undefined
    misses = 0
    throw new TypeError(`cannot draw a valid ${kind.kind}, so give an arbitrary for its field: ${problem}`)
  })
}

/** Where a kind constrains its name, some names that fit. */
function namesFor(kind: Kind): string[] | undefined {
  const constraints = shapeAt(shapeAt(writtenShape(kind), {}, 'metadata'), {}, 'name')?.constraints
  if (!constraints) return undefined
  const names = stringsFor(constraints, ROOT.variety).filter((name) =>
    /^[a-z0-9]+([-.][a-z0-9]+)*$/.test(name),
  )
  if (names.length === 0) throw new TypeError(`cannot derive names for ${kind.kind}: give some as names`)
  return names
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
