import * as t from 'io-ts'
import type { Json } from '../json.js'

/** A validation rule in CEL, as a CRD's `x-kubernetes-validations` has it. */
export interface ValidationRule {
  /** Must be true of `self`. With `oldSelf` in it, it judges updates only. */
  readonly rule: string
  /** What a refusal says. Default: the rule. */
  readonly message?: string
  /** A CEL expression that gives the message. */
  readonly messageExpression?: string
  /** Default: `FieldValueInvalid`. */
  readonly reason?: 'FieldValueInvalid' | 'FieldValueForbidden' | 'FieldValueRequired' | 'FieldValueDuplicate'
  /** The field below `self` that a refusal names, such as `.replicas`. */
  readonly fieldPath?: string
  /** Runs the rule on creation too, with `oldSelf` as an optional. Default: false. */
  readonly optionalOldSelf?: boolean
}

/** A format that the API server knows. The last four are for numbers. */
export type Format =
  | ('byte' | 'date' | 'date-time' | 'duration' | 'email' | 'password' | 'uri' | 'uuid')
  | ('cidr' | 'hostname' | 'ipv4' | 'ipv6' | 'mac')
  | ('int32' | 'int64' | 'float' | 'double')

/** What the API server demands of a field when it is written. Reading checks none of it. */
export interface Constraints {
  /** What `kubectl explain` prints. */
  readonly description?: string
  /** The smallest number. */
  readonly minimum?: number
  /** The largest number. */
  readonly maximum?: number
  /** Rules out `minimum` itself. */
  readonly exclusiveMinimum?: boolean
  /** Rules out `maximum` itself. */
  readonly exclusiveMaximum?: boolean
  /** A whole number that divides the value. */
  readonly multipleOf?: number
  /** The fewest characters of a string. */
  readonly minLength?: number
  /** The most characters of a string. */
  readonly maxLength?: number
  /** A regular expression in RE2's syntax. It may match anywhere, unless it has `^` and `$`. */
  readonly pattern?: string
  /** Such as `date-time` or `ipv4`. */
  readonly format?: Format
  /** The values that may be written. Unlike with `t.keyof`, any other can still be read. */
  readonly enum?: readonly (string | number)[]
  /** The fewest items of a list. */
  readonly minItems?: number
  /** The most items of a list. */
  readonly maxItems?: number
  /** The fewest members of a map or an object. */
  readonly minProperties?: number
  /** The most members of a map or an object. */
  readonly maxProperties?: number
  /** How a list is merged. A `set` or a `map` has no duplicates. Default: `map` with keys, else `atomic`. */
  readonly listType?: 'atomic' | 'set' | 'map'
  /** The fields that identify an item of a list. Each is required or has a default. */
  readonly listMapKeys?: readonly string[]
  /** Whether a map or an object is replaced whole by an apply. Default: `granular`. */
  readonly mapType?: 'atomic' | 'granular'
  /** It keeps the value that it was created with, and can be neither added nor removed. */
  readonly immutable?: boolean
  /** Validation rules in CEL. */
  readonly rules?: readonly ValidationRule[]
}

/** What a codec says beyond the values that it reads. */
export interface Marks {
  readonly constraints?: Constraints
  /** What Kubernetes says of one of its own types. A stub of another's CRD leaves it out. */
  readonly conventions?: Constraints & { readonly default?: Json }
  /** The name of a well-known type, such as `Container` or `Quantity`. */
  readonly title?: string
}

/** The same codec, with marks. */
export function marked<A>(codec: t.Type<A>, marks: Marks): t.Type<A> {
  const members = { _tag: 'MarkedType', type: codec, marks }
  return Object.assign(new t.Type(codec.name, codec.is, codec.validate, codec.encode), members)
}

/** The marks of both. Where they differ the second counts, but all rules hold. */
export function joinMarks(a: Marks, b: Marks): Marks {
  const rules = [...new Set([...(a.constraints?.rules ?? []), ...(b.constraints?.rules ?? [])])]
  const constraints = { ...a.constraints, ...b.constraints, ...(rules.length > 0 && { rules }) }
  return {
    ...((a.constraints ?? b.constraints) && { constraints }),
    ...((a.conventions ?? b.conventions) && { conventions: { ...a.conventions, ...b.conventions } }),
    ...((a.title ?? b.title) && { title: b.title ?? a.title }),
  }
}

/** All that holds for a field of an own kind. */
export function constraintsOf({ constraints, conventions }: Marks): NonNullable<Marks['conventions']> {
  const { listMapKeys, ...all } = { ...conventions, ...constraints }
  return all.listType === 'map' ? { ...all, listMapKeys } : all
}
