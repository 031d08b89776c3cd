import * as E from 'fp-ts/lib/Either.js'
import type * as t from 'io-ts'
import { isList } from '../json.js'
import { typeName } from '../model/options.js'
import { findUndeclared, formatPath, project, type Path } from './project.js'
import { shapeOf, type Shape } from './shape.js'
import type { Codec } from './struct.js'

/** Why a value did not decode. It names fields and never their values, which may be secret. */
export interface DecodeError {
  /** One line, such as `spec.replicas: expected an integer, found a string`. */
  readonly message: string
  /** The path of each field that is at fault. */
  readonly paths: readonly (readonly (string | number)[])[]
}

/** Decodes as the cache does: undeclared fields are dropped, and an optional `null` is absent. */
export function decode<A>(codec: Codec<A>, input: unknown): E.Either<DecodeError, A> {
  const result = codec.decode(project(shapeOf(codec), input))
  return E.isRight(result) ? result : E.left(explain(result.left))
}

/** For what people type, where an undeclared field is a mistake. */
export function decodeStrictly<A>(codec: Codec<A>, input: unknown): E.Either<DecodeError, A> {
  const shape = shapeOf(codec)
  const path = findUndeclared(shape, input)
  if (path === undefined) return decode(codec, input)
  const known = shape.type === 'object' && path.length === 1 ? [...shape.fields.keys()] : undefined
  const hint =
    known === undefined ? '' : known.length > 0 ? ` (known: ${known.join(', ')})` : ' (there are none)'
  return E.left({ message: `${formatPath(path)}: unknown key${hint}`, paths: [path] })
}

function explain(errors: t.Errors): DecodeError {
  const faults = errors.map(locate)
  // Each member of a union objects. The one that got furthest is the one that was meant.
  const { path, codec, value } = faults.reduce((best, next) =>
    liesBelow(next.path, best.path) ? next : best,
  )
  const problem = `expected ${expectation(shapeOf(codec))}, found ${typeName(value)}`
  return {
    message: path.length > 0 ? `${formatPath(path)}: ${problem}` : problem,
    paths: faults.map((fault) => fault.path),
  }
}

const liesBelow = (path: Path, prefix: Path): boolean =>
  path.length > prefix.length && prefix.every((step, i) => step === path[i])

function locate({ context, value }: t.ValidationError): { path: Path; codec: Codec; value: unknown } {
  const path: (string | number)[] = []
  let [parent] = context as readonly t.ContextEntry[] as [t.ContextEntry]
  let codec: Codec = parent.type
  for (const entry of context.slice(1)) {
    // The context also has an entry for each branch of a union or intersection, with the same value.
    if (entry.actual !== parent.actual) {
      path.push(isList(parent.actual) ? Number(entry.key) : entry.key)
      codec = entry.type
    }
    parent = entry
  }
  return { path, codec, value }
}

const NOUNS = { string: 'a string', number: 'a number', integer: 'an integer', boolean: 'true or false' }

export function expectation(shape: Shape): string {
  switch (shape.type) {
    case 'object':
    case 'map':
      return 'an object'
    case 'list':
      return 'a list'
    case 'enum':
      return shape.values.map((value) => JSON.stringify(value)).join(' or ')
    case 'union':
      return [...new Set(shape.members.map(expectation))].join(' or ')
    case 'string':
    case 'number':
    case 'integer':
    case 'boolean':
      // A refinement's own name says more than the type that it refines.
      return shape.codec.name === shape.type ? NOUNS[shape.type] : shape.codec.name
    default:
      return shape.codec.name
  }
}
