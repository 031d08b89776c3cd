/** One read that `resolve` makes at start, as data. Later releases may add types. */
export type ConfigRead =
  { readonly type: 'file'; readonly path: string } | { readonly type: 'env'; readonly name: string }

/** A description of `file` and `env` reads that ends in a `T`. To refuse what was read, throw an `Error`. */
export type Resolution<T> = Generator<ConfigRead, T, unknown>

/** The text of a file. One that cannot be read is bad input, and nothing starts. */
export function* file(path: string): Resolution<string> {
  return (yield { type: 'file', path }) as string
}

/** An environment variable, or `undefined` when it is not set. */
export function* env(name: string): Resolution<string | undefined> {
  return (yield { type: 'env', name }) as string | undefined
}
