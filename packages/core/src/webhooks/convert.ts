import * as E from 'fp-ts/lib/Either.js'
import { project } from '../codec/project.js'
import { shapeOf } from '../codec/shape.js'
import { isRecord, type JsonObject } from '../json.js'
import { formatKey } from '../model/key.js'
import type { Manifest } from '../kubernetes/manifest.js'
import { versionsOf, type Conversion, type Spoke } from '../model/conversion.js'
import type { Kind, KubeObject } from '../model/kind.js'
import { typeName } from '../model/options.js'
import { BadResult, checkResult, failureOf, view } from './call.js'
import { unrounded } from './integers.js'
import { overlay } from './overlay.js'
import { remainderOf, remaindersIn, withRemainders } from './remainder.js'
import { withZeroValues } from './zero-values.js'

/** One of a spoke's two functions. */
interface Leg {
  readonly name: 'up' | 'down'
  readonly from: Kind
  readonly to: Kind
  readonly convert: (object: KubeObject) => unknown
}

type Legs = readonly [there: Leg, back: Leg]

const upAndDown = (hub: Kind, spoke: Spoke): Legs => [
  { name: 'up', from: spoke.kind, to: hub, convert: (object) => spoke.up(object) },
  { name: 'down', from: hub, to: spoke.kind, convert: (object) => spoke.down(object) },
]

/** An object in another version, or why it cannot be had. It never throws. */
export function convertObject(
  conversion: Conversion,
  object: Manifest,
  apiVersion: string,
): E.Either<string, Manifest> {
  if (object.apiVersion === apiVersion) return E.right(object)
  const { hub, versions } = conversion
  const known = versionsOf(conversion).map((kind) => kind.apiVersion)
  const refuse = (why: string): E.Either<string, never> =>
    E.left(
      `cannot convert ${hub.kind} ${formatKey(object.metadata)} from ${object.apiVersion} to ${apiVersion}: ${why}`,
    )
  if (!known.includes(object.apiVersion) || !known.includes(apiVersion))
    return refuse(`the known versions are ${known.join(', ')}`)
  const legsOf = (version: string): Legs[] =>
    versions.filter(({ kind }) => kind.apiVersion === version).map((spoke) => upAndDown(hub, spoke))
  const route = [...legsOf(object.apiVersion), ...legsOf(apiVersion).map(([up, down]): Legs => [down, up])]
  try {
    return E.right(route.reduce(travel, object))
  } catch (thrown) {
    return refuse(failureOf(thrown, hub.sensitive))
  }
}

/** Converts, puts back what the object left behind when it last came the other way, and notes what it leaves now. */
function travel(object: Manifest, [there, back]: Legs): Manifest {
  const { kind, metadata } = object
  const { apiVersion } = there.to
  const { [apiVersion]: left, ...others } = remaindersIn(metadata)
  const assemble = (fields: unknown): Manifest => ({
    apiVersion,
    kind,
    metadata,
    ...fieldsOf(fields as JsonObject),
  })

  const plain = assemble(call(there, object))
  const root = { path: [], shape: shapeOf(there.to.codec) }
  const restored =
    isRecord(left?.original) && isRecord(left.returned)
      ? assemble(overlay(left.original, left.returned, fieldsOf(plain), root))
      : plain
  const converted = restored === plain || E.isRight(viewPart(there.to, restored)) ? restored : plain
  const remainder = remainderOf(fieldsOf(object), call(back, converted))
  return { ...converted, metadata: withRemainders(metadata, { ...others, [object.apiVersion]: remainder }) }
}

function fieldsOf(object: JsonObject): JsonObject {
  const fields = { ...object }
  for (const name of ['apiVersion', 'kind', 'metadata']) delete fields[name]
  return fields
}

/** During an apply, the API server converts parts of an object, which may lack required fields. */
function viewPart(kind: Kind, object: Manifest): ReturnType<typeof view> {
  const whole = view(kind, object)
  return E.isRight(whole) ? whole : view(kind, withZeroValues(shapeOf(kind.codec), object) as Manifest)
}

function call({ name, from, to, convert }: Leg, object: Manifest): JsonObject {
  const seen = viewPart(from, object)
  if (E.isLeft(seen)) throw new BadResult(`it does not decode as ${from.apiVersion}: ${seen.left.message}`)
  try {
    const result = checkResult(convert(seen.right))
    if (!isRecord(result)) throw new BadResult(`it must return an object, not ${typeName(result)}`)
    // The server prunes what the version does not declare, so that must count as left behind.
    const fields = fieldsOf(project(shapeOf(to.codec), result) as JsonObject)
    const decoded = view(to, {
      ...fields,
      apiVersion: to.apiVersion,
      kind: to.kind,
      metadata: object.metadata,
    })
    if (E.isLeft(decoded)) throw new BadResult(`its result does not decode: ${decoded.left.message}`)
    return unrounded(fields, fieldsOf(object)) as JsonObject
  } catch (thrown) {
    throw new BadResult(`${name} failed: ${failureOf(thrown, from.sensitive || to.sensitive)}`)
  }
}
