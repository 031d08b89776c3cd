/** The value below which this share of the values lie, by nearest rank. */
export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.max(Math.ceil(share * values.length) - 1, 0)] ?? NaN

export const median = (values: readonly number[]): number => percentile(values, 0.5)
