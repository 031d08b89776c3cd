/**
 * The paths of the fields that an `O` has and a `W` does not, such as `spec.replcas`.
 * `Depth` ends the search in types that contain themselves.
 */
export type UnknownFields<O, W, Depth extends 0[] = []> = unknown extends O | W
  ? never
  : Depth['length'] extends 20
    ? never
    : O extends readonly (infer Item)[]
      ? UnknownFields<Item, W extends readonly (infer Wanted)[] ? Wanted : never, [...Depth, 0]>
      : O extends object
        ? {
            [K in keyof O & string]: K extends (W extends object ? keyof W : never)
              ? `${K}.${UnknownFields<O[K], W extends object ? W[K & keyof W] : never, [...Depth, 0]>}`
              : K
          }[keyof O & string]
        : never

/**
 * The type of a parameter that takes a `W`, where `O` is inferred from the argument. The compiler finds a
 * misspelt field only in a literal. This finds it in any value, such as the result of a function.
 */
export type Exactly<O, W> = [O] extends [W]
  ? [UnknownFields<O, W>] extends [never]
    ? O
    : W & { readonly [Path in UnknownFields<O, W> & string as `unknown field ${Path}`]: never }
  : W
