import { type Budget, LIMITS, PAST_LIMIT } from '../../runtime/text/limits.js'

interface Extent {
  values: number
  characters: number
  height: number
}

/**
 * Charges the budget for what a document would be with its aliases written out. Each collection is
 * measured once, so this takes no longer than parsing did, however far the aliases multiply.
 */
export function chargeAliases(root: unknown, budget: Budget, refuse: (problem: string) => never): void {
  const measured = new Map<object, Extent | 'open'>()

  function measure(value: unknown, depth: number): Extent {
    if (typeof value !== 'object' || value === null) {
      return { values: 1, characters: typeof value === 'string' ? value.length : 0, height: 0 }
    }
    const known = measured.get(value)
    if (known === 'open') refuse('an alias refers to a value that contains it')
    if (depth + (known?.height ?? 1) > LIMITS.depth) refuse(PAST_LIMIT.depth)
    if (known === undefined) return measureMembers(value, depth)
    budget.aliasedValues -= known.values
    if (budget.aliasedValues < 0) refuse(PAST_LIMIT.aliasedValues)
    return known
  }

  function measureMembers(collection: object, depth: number): Extent {
    measured.set(collection, 'open')
    const extent = { values: 1, characters: 0, height: 1 }
    for (const [key, member] of Object.entries(collection)) {
      const { values, characters, height } = measure(member, depth + 1)
      extent.values += values
      extent.characters += key.length + characters
      extent.height = Math.max(extent.height, height + 1)
    }
    measured.set(collection, extent)
    return extent
  }

  budget.aliasedText -= measure(root, 0).characters
  if (budget.aliasedText < 0) refuse(PAST_LIMIT.aliasedText)
}
