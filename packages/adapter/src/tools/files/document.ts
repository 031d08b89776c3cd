/** The keys and indexes that lead from the root of a document to a value. */
export type Path = readonly (string | number)[]

/** One top-level value of a file. */
export interface Document {
  readonly value: unknown
  /** The line where the object at this path starts, or else the nearest one around it. May be slow. */
  readonly lineOf: (path: Path) => number
}
