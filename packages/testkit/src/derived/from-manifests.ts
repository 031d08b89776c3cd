import { InputError } from '@purekube/adapter'
import { kindUses, type Loop } from '@purekube/adapter/internal/config'
import { formatKey, type Manifest } from '@purekube/core'
import { isBuiltIn } from '@purekube/core/internal/shapes'
import * as fc from 'fast-check'
import { isOf, isPrimary } from '../scenario/roles.js'
import { ownsStatus } from './roles.js'
import { problemOf } from './storable.js'
import { varied, variationsOf, type Variation } from './variations.js'

/** Some of the manifests, some with one field changed. They shrink towards fewer objects, each as it was given. */
export function objectsFromManifests(
  loops: readonly Loop[],
  manifests: readonly Manifest[],
  crds: readonly Manifest[],
): fc.Arbitrary<Manifest[]> {
  const variants = new Map<Manifest, fc.Arbitrary<Manifest>>()
  // However many objects there are, about one is missing and about two are changed.
  const isThere = fc.nat(Math.max(3, manifests.length)).map((number) => number > 0)
  const odds = Math.ceil(manifests.length / 3)
  const isVaried = fc.nat(odds).map((number) => number === odds)

  for (const { kind } of kindUses(loops)) {
    const objects = manifests.filter((object) => isOf(kind, object) && !variants.has(object))
    const all = variationsOf(kind, objects)
    for (const [i, object] of objects.entries()) {
      const problem = problemOf(kind, object, crds)
      if (problem !== undefined && isPrimary(loops, object) && !isBuiltIn(kind)) throw misfit(object, problem)
      const variations = (all[i] ?? []).filter(({ path }) => path[0] !== 'status' || !ownsStatus(loops, kind))
      if (variations.length === 0 || isChild(loops, object)) continue
      const variant = variantsOf(object, variations, (one) =>
        [undefined, problem].includes(problemOf(kind, one, crds)),
      )
      const drawn = fc.tuple(isVaried, fc.nat(variations.length - 1))
      variants.set(
        object,
        drawn.map(([varies, index]) => (varies ? variant(index) : object)),
      )
    }
  }
  const each = manifests.map((object) => fc.tuple(isThere, variants.get(object) ?? fc.constant(object)))
  return fc
    .noBias(fc.tuple(...each))
    .map((drawn) => drawn.flatMap(([there, object]) => (there ? [object] : [])))
}

function misfit({ kind, metadata }: Manifest, problem: string): InputError {
  return new InputError(
    problem.startsWith(`${kind} `) ? problem : `${kind} ${formatKey(metadata)}: ${problem}`,
  )
}

/** What the controller made is for the controller to change. */
const isChild = (loops: readonly Loop[], object: Manifest): boolean =>
  !isPrimary(loops, object) &&
  object.metadata.ownerReferences !== undefined &&
  kindUses(loops).some(({ kind, verbs }) => isOf(kind, object) && verbs.includes('create'))

/** Each is judged when it is first drawn, since a large dump has very many. One that cannot be stored is the object itself. */
function variantsOf(
  object: Manifest,
  variations: readonly Variation[],
  isStorable: (variant: Manifest) => boolean,
): (index: number) => Manifest {
  const known: Manifest[] = []
  const make = (variation: Variation): Manifest => {
    const variant = varied(object, variation)
    if (!isStorable(variant)) return object
    if (object.status === undefined || variation.path[0] !== 'spec') return variant
    // The status was written for the spec as it was.
    return {
      ...variant,
      metadata: { ...variant.metadata, generation: (object.metadata.generation ?? 1) + 1 },
    }
  }
  return (index) => (known[index] ??= make(variations[index] as Variation))
}
