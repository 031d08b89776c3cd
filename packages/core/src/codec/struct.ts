import * as t from 'io-ts'
import { isRecord, type JsonObject } from '../json.js'
import { checkArgument, expects } from '../model/options.js'
import { partial } from './partial.js'

/** Any io-ts codec that decodes unknown input to an `A`. */
export type Codec<A = unknown> = t.Decoder<unknown, A>

/** What a codec decodes to. */
export type Decoded<C> = C extends Codec<infer A> ? A : never

/** A field of a {@link struct} that may be absent. */
export interface Optional<C extends t.Mixed> {
  /** The codec of the field when it is present. */
  readonly optional: C
}

/** The fields of a {@link struct}, by name. */
export type Fields = Readonly<Record<string, t.Mixed | Optional<t.Mixed>>>

/** The object that a {@link struct} of these fields decodes to. */
export type Struct<F extends Fields> = {
  readonly [K in keyof F as F[K] extends t.Mixed ? K : never]: Decoded<F[K]>
} & {
  readonly [K in keyof F as F[K] extends t.Mixed ? never : K]?: F[K] extends Optional<infer C>
    ? Decoded<C>
    : never
} extends infer Both
  ? { [K in keyof Both]: Both[K] }
  : never

/** Marks a field of a {@link struct} that may be absent. A `null` there reads as absent. */
export const optional = <C extends t.Mixed>(codec: C): Optional<C> => ({ optional: codec })

/** An object with required and {@link optional} fields side by side. */
export function struct<F extends Fields>(fields: F): t.Type<Struct<F>> {
  const required: t.Props = {}
  const rest: t.Props = {}
  for (const [name, field] of Object.entries(fields)) {
    const inner: unknown = isRecord(field) && 'optional' in field ? field.optional : field
    checkArgument('struct', `the field "${name}"`, inner, expects.codec)
    if ('optional' in field) rest[name] = field.optional
    else required[name] = field
  }
  const codec: t.Mixed =
    Object.keys(rest).length === 0
      ? t.type(required)
      : Object.keys(required).length === 0
        ? partial(rest)
        : t.intersection([t.type(required), partial(rest)])
  return codec as t.Type<Struct<F>>
}

/** A field that takes this value when it is absent or `null`. Derived CRDs state the default too. */
export function withDefault<A>(codec: t.Type<A>, value: NoInfer<A>): t.Type<A> {
  const validate: t.Validate<unknown, A> = (input, context) => codec.validate(input ?? value, context)
  const marks = { _tag: 'DefaultType', type: codec, value }
  return Object.assign(new t.Type(codec.name, codec.is, validate, codec.encode), marks)
}

/**
 * Keeps the fields that the codec does not declare, at every depth below it.
 * Use it for whatever is written back whole, such as a list that others write to as well.
 */
export function preserve<A>(codec: t.Type<A>): t.Type<A> {
  const marks = { _tag: 'PreserveType', type: codec }
  return Object.assign(new t.Type(codec.name, codec.is, codec.validate, codec.encode), marks)
}

function leaf<A>(name: string, _tag: string, is: (input: unknown) => input is A): t.Type<A> {
  const validate: t.Validate<unknown, A> = (input, context) =>
    is(input) ? t.success(input) : t.failure(input, context)
  return Object.assign(new t.Type(name, is, validate, t.identity), { _tag })
}

/** A whole number, as a plain `number`. */
export const integer: t.Type<number> = leaf('integer', 'IntegerType', (input): input is number =>
  Number.isInteger(input),
)

/** Any object, kept whole. */
export const jsonObject: t.Type<JsonObject> = leaf(
  'object',
  'AnyDictionaryType',
  (input): input is JsonObject => isRecord(input),
)

/** A map from strings to strings, as labels and annotations are. */
export const stringMap: t.Type<Readonly<Record<string, string>>> = t.record(t.string, t.string)
