const DECIMAL = /^[1-9][0-9]*$/

/**
 * Whether one resourceVersion is known to be later than another of the same resource type.
 * They are integers of any size, so `Number` would lose digits. Other spellings have no order.
 */
export const isNewer = (a: string, b: string): boolean =>
  (a.length === b.length ? a > b : a.length > b.length) && DECIMAL.test(a) && DECIMAL.test(b)
