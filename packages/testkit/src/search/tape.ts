import type * as fc from 'fast-check'
import { randomAt } from '../simulation/random.js'

/** One number that an arbitrary asked for. */
export interface Draw {
  readonly min: number
  readonly max: number
  readonly value: number
}

/**
 * A source of chance for fast-check that records its draws, and can repeat those of another. With one draw changed, an
 * arbitrary gives a value that is nearly the same, and is still one of its own.
 */
export class Tape {
  readonly draws: Draw[] = []

  /** A changed draw can add or drop later ones. To get back in step, it either `skips` old draws or makes new ones. */
  constructor(
    private readonly seed: number,
    private readonly old: readonly Draw[] = [],
    private readonly skips = false,
    private position = 0,
    private made = 0,
  ) {}

  generate<T>(arbitrary: fc.Arbitrary<T>, bias?: number): fc.Value<T> {
    return arbitrary.generate(this as unknown as fc.Random, bias)
  }

  nextInt(min = -(2 ** 31), max = 2 ** 31 - 1): number {
    const fits = (draw: Draw | undefined): boolean => draw?.min === min && draw.max === max
    while (this.skips && this.position < this.old.length && !fits(this.old[this.position])) this.position++
    const draw = fits(this.old[this.position])
      ? (this.old[this.position++] as Draw)
      : { min, max, value: min + Math.floor(randomAt(this.seed, this.made++) * (max - min + 1)) }
    this.draws.push(draw)
    return draw.value
  }

  next(bits: number): number {
    return this.nextInt(0, 2 ** bits - 1)
  }

  nextBoolean(): boolean {
    return this.nextInt(0, 1) === 1
  }

  nextDouble(): number {
    return this.next(32) / 2 ** 32
  }

  nextBigInt(min: bigint, max: bigint): bigint {
    const fraction = (BigInt(this.next(32)) << 32n) + BigInt(this.next(32))
    return min + ((fraction * (max - min + 1n)) >> 64n)
  }

  clone(): Tape {
    return new Tape(this.seed, this.old, this.skips, this.position, this.made)
  }

  getState(): undefined {
    return undefined
  }
}
