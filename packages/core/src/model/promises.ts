export const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as { then?: unknown } | null | undefined)?.then === 'function'

/** Marks the promises in a refused value as handled. If one were to reject later, Node would end the process. */
export function abandonPromises(refused: unknown): void {
  // A set also visits what is added to it meanwhile, and each thing once, so no cycle or depth can stop this.
  const values = new Set([refused])
  for (const value of values) {
    try {
      if (isPromise(value)) value.then(undefined, () => undefined)
      else if (typeof value === 'object' && value !== null)
        for (const item of Object.values(value)) values.add(item)
    } catch {
      // A getter threw, so what is behind it was never made.
    }
  }
}
