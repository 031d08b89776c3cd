/** Whether a `T` declares the field at a path such as `status.conditions.type`. */
export type Declares<T, Path> = T extends readonly (infer Item)[]
  ? Declares<Item, Path>
  : Path extends `${infer Field}.${infer Rest}`
    ? Field extends keyof T
      ? Declares<NonNullable<T[Field]>, Rest>
      : false
    : Path extends keyof T
      ? true
      : false

/**
 * A `T`, if it declares some fields, and otherwise a message that names those it lacks.
 * A field that is not read looks like one that is zero, so only the compiler can tell them apart.
 */
export type Declaring<T, Paths extends string> =
  false extends Declares<T, Paths>
    ? `the kind must also read ${{ [P in Paths]: Declares<T, P> extends true ? never : P }[Paths]}`
    : T
