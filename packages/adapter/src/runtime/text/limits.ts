const MIB = 1024 * 1024

export const LIMITS = {
  // Just under the longest string that Node can hold.
  bytes: 500 * MIB,
  values: 25_000_000,
  aliasedValues: 5_000_000,
  aliasedText: 500 * MIB,
  depth: 200,
} as const

export const PAST_LIMIT = {
  bytes: `the input is larger than the limit of ${LIMITS.bytes / MIB} MiB`,
  values: `the input holds more than the limit of ${LIMITS.values / 1e6} million keys and values`,
  aliasedValues: `aliases expand to more than the limit of ${LIMITS.aliasedValues / 1e6} million values`,
  aliasedText: `aliases expand to more than the limit of ${LIMITS.aliasedText / MIB} MiB`,
  depth: `nesting is deeper than the limit of ${LIMITS.depth} levels`,
} as const

/** What is left of the limits. All files of a load draw on one budget, so splitting input gains nothing. */
export type Budget = Record<Exclude<keyof typeof LIMITS, 'depth'>, number>

export const fullBudget = (): Budget => ({ ...LIMITS })
