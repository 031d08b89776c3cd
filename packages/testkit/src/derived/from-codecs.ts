import { InputError } from '@purekube/adapter'
import type { Loop } from '@purekube/adapter/internal/config'
import { messageOf } from '@purekube/adapter/internal/text'
import { applyMergePatch, formatKey, type JsonObject, type Kind, type Manifest } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import { isBuiltIn, shapeOf } from '@purekube/core/internal/shapes'
import * as fc from 'fast-check'
import { arbitraryOf, type ObjectConstraints } from '../arbitraries/from-codec.js'
import { arbitraryMetadata, WORDS } from '../arbitraries/kubernetes.js'
import { passing } from '../arbitraries/values.js'
import { sample } from '../faults/outside-changes.js'
import { plausible } from './plausible.js'
import { inputsOf, ownsStatus, type KindUse } from './roles.js'
import { SAMPLES } from './samples.js'
import { problemOf } from './storable.js'

const MOST_OF_A_KIND = 3

/** Objects of the kinds that others write. Their names and references come from the same few words, and so meet. */
export function objectsFromCodecs(
  loops: readonly Loop[],
  crds: readonly Manifest[],
): fc.Arbitrary<Manifest[]> {
  const inputs = inputsOf(loops)
  const [home = 'default'] = inputs.flatMap(({ namespaces }) => (isList(namespaces) ? namespaces : []))
  const lists = inputs.map((use, i) =>
    fc.uniqueArray(objectsOf(use, { loops, crds, home }), {
      minLength: i === 0 ? 1 : 0,
      maxLength: MOST_OF_A_KIND,
      selector: ({ metadata }) => formatKey(metadata),
    }),
  )
  return fc.tuple(...lists).map((drawn) => drawn.flat())
}

interface Context {
  readonly loops: readonly Loop[]
  readonly crds: readonly Manifest[]
  /** The namespace of every object whose use names none. */
  readonly home: string
}

function objectsOf(use: KindUse, { loops, crds, home }: Context): fc.Arbitrary<Manifest> {
  const { kind, selector } = use
  const isStorable = (object: Manifest): boolean => problemOf(kind, object, crds) === undefined
  const finish = (drawn: Manifest): Manifest => {
    const labels = { ...drawn.metadata.labels, ...selector?.matchLabels }
    const metadata = selector?.matchLabels ? { ...drawn.metadata, labels } : drawn.metadata
    const object = JSON.parse(JSON.stringify({ ...drawn, metadata })) as Manifest
    const likely = plausible(object, home)
    return isStorable(likely) ? likely : object
  }
  const constraints: ObjectConstraints = {
    names: use.watchNames ?? use.names ?? (kind.kind === 'Namespace' ? [home, ...WORDS] : undefined),
    namespaces: kind.scope === 'Cluster' ? [] : isList(use.namespaces) ? use.namespaces : [home],
    fields: ownsStatus(loops, kind) ? { status: ABSENT } : {},
  }
  let problem: string | undefined
  for (const source of isBuiltIn(kind) ? [sampled, sampledAndDerived] : [arbitraryOf]) {
    try {
      const objects = source(kind, constraints).map(finish)
      const storable = passing(objects, isStorable)
      if (storable) return storable
      problem = problemOf(kind, sample(objects, 0), crds)
    } catch (error) {
      if (!(error instanceof TypeError)) throw error
      problem = messageOf(error).replace(/(:|, so) give .*?(field|names)/, '')
    }
  }
  throw new InputError(
    `cannot draw a valid ${kind.kind} from its codec, so give manifests, or a scenario with a world: ${problem}`,
  )
}

const ABSENT = fc.constant(undefined)

function sampled(kind: Kind, { fields = {}, ...constraints }: ObjectConstraints): fc.Arbitrary<Manifest> {
  const content = SAMPLES.get(kind.kind) ?? fc.constant({})
  return fc
    .tuple(arbitraryMetadata(constraints), content, fc.record(fields))
    .map(([metadata, drawn, given]) => ({
      apiVersion: kind.apiVersion,
      kind: kind.kind,
      metadata,
      ...drawn,
      ...given,
    }))
}

/** For a codec that demands what no sample has, such as one key of a ConfigMap. */
function sampledAndDerived(kind: Kind, constraints: ObjectConstraints): fc.Arbitrary<Manifest> {
  const shape = shapeOf(kind.codec)
  const optional = shape.type === 'object' ? [...shape.fields].filter(([, field]) => !field.required) : []
  const fields = { ...Object.fromEntries(optional.map(([name]) => [name, ABSENT])), ...constraints.fields }
  return fc
    .tuple(sampled(kind, constraints), arbitraryOf(kind, { ...constraints, fields }))
    .map((both) => JSON.parse(JSON.stringify(both)) as [JsonObject, JsonObject])
    .map(([base, derived]) => applyMergePatch(base, derived) as Manifest)
}
