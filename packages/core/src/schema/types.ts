import type { Condition } from '../kubernetes/conditions.js'
import type { Generated } from '../model/generated.js'
import type { Scope, WithMetadata } from '../model/kind.js'
import type { Text } from '../model/text.js'

/** An amount, such as `'500m'`, `'1Gi'` or `0.5`. */
export type Quantity = string | number

/** A whole number, or a name or percentage, such as `8080`, `'http'` or `'25%'`. */
export type IntOrString = number | string

/** What may be written as a value of a Secret's `data` or `stringData`. */
export type SecretValue = string | Generated

/** What is read of a generated kind: these fields, the standard metadata, `annotations` and `generation`. */
export type WholeObject<F, S extends Scope> = WithMetadata<
  F & {
    readonly metadata: {
      readonly annotations?: Readonly<Record<string, string>>
      readonly generation?: number
    }
  },
  S
>

/** A status as it is written. Its conditions may come from `setCondition`, and may quote an error. */
export type WrittenStatus<S> = S extends readonly (infer Item)[]
  ? readonly WrittenStatus<Item>[]
  : S extends object
    ? {
        readonly [K in keyof S]: [K, NonNullable<S[K]>] extends ['conditions', readonly (infer C)[]]
          ? readonly (Condition<Text> | { readonly [F in keyof C]: F extends 'message' ? Text : C[F] })[]
          : WrittenStatus<S[K]>
      }
    : S
