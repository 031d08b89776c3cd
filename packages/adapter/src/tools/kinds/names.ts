import { pascalCase } from './definition.js'

// The compiler's own output uses the first three, and core gives the last a meaning.
const RESERVED = ['Object', 'Promise', 'Symbol', 'ObjectMeta']

/** Hands out identifiers that start with a capital, no two alike. */
export class Names {
  private readonly uses = new Map(RESERVED.map((name) => [name, 1]))

  /** The first of these that is free, or else the last with a number. */
  claim(...wishes: readonly string[]): string {
    const candidates = wishes.map((wish) => pascalCase(wish).replace(/^(?![A-Z])/, 'X'))
    const name = candidates.find((one) => !this.uses.has(one)) ?? candidates.at(-1) ?? 'X'
    const count = (this.uses.get(name) ?? 0) + 1
    this.uses.set(name, count)
    // No other name has an underscore.
    return count === 1 ? name : `${name}_${count}`
  }
}
