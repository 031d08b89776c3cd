import * as fc from 'fast-check'

/** More items than this are drawn only where a lower bound demands it. */
const MOST = 64
const USUAL = 3

export interface Sizes {
  readonly least?: number | undefined
  readonly most?: number | undefined
}

/** How many different items it takes to reach the bounds. */
export const varietyFor = ({ least = 0, most = 0 }: Sizes): number => Math.max(least, most <= MOST ? most : 0)

/**
 * Lists that are mostly short, and now and then as long as they may be. No two items have one identity, if there is
 * such a thing. It is `undefined` if there are too few different items.
 */
export function listsOf<T>(
  item: fc.Arbitrary<T>,
  sizes: Sizes,
  identityOf?: (item: T) => unknown,
): fc.Arbitrary<T[]> | undefined {
  const { least = 0, most = Infinity } = sizes
  const longest = varietyFor(sizes)
  const distinct = (items: readonly T[]): T[] =>
    identityOf
      ? [...new Map(items.map((one) => [JSON.stringify(identityOf(one)), one])).values()]
      : [...items]
  // Filling up from these always ends, as drawing until there are enough might not.
  const spares = distinct(fc.sample(item, { seed: 0, numRuns: 20 * longest, unbiased: true }))
  if (spares.length < least) return undefined
  const filled = (items: readonly T[], length: number): T[] =>
    distinct([...items, ...spares, ...(identityOf ? items : [])]).slice(
      0,
      Math.max(length, distinct(items).length),
    )
  const drawn = fc.array(item, { maxLength: Math.min(most, Math.max(USUAL, least + 1)) })
  const short = drawn.map((items) => filled(items, least))
  if (longest <= USUAL) return short
  return fc.oneof(
    { arbitrary: short, weight: 7 },
    { arbitrary: drawn.map((items) => filled(items, longest)), weight: 1 },
  )
}
