import { randomAt, seededRandom } from '../simulation/random.js'

/** The choices that make up one case. They depend on the seed and the case's number alone. */
export class Dice {
  private readonly random: () => number

  constructor(seed: number, number: number) {
    this.random = seededRandom(Math.floor(randomAt(seed, number) * 2 ** 32))
  }

  below(limit: number): number {
    return Math.floor(this.random() * limit)
  }

  seed(): number {
    return 1 + this.below(2 ** 31 - 1)
  }

  chance(probability: number): boolean {
    return this.random() < probability
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T
  }

  /** Each item with some probability, and at least one if there is any. */
  some<T>(items: readonly T[], probability: number): T[] {
    const chosen = items.filter(() => this.chance(probability))
    return chosen.length > 0 || items.length === 0 ? chosen : [this.pick(items)]
  }

  shuffled<T>(items: readonly T[]): T[] {
    const turns = items.map((item) => ({ item, turn: this.random() }))
    return turns.sort((a, b) => a.turn - b.turn).map(({ item }) => item)
  }
}
