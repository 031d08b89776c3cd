import { isRecord } from '../json.js'
import { Misuse } from './misuse.js'
import { checkOptions, oneOf, required, vital, type Signature } from './options.js'
import { withWarnings } from './warnings.js'

/** Options of {@link generated}. */
export interface GeneratedOptions {
  /** How many random bytes the value has, from 1 to 4096. */
  readonly bytes: number
  /** How those are spelt in the text that a Pod reads. Default: `hex`. */
  readonly encoding?: 'hex' | 'base64' | 'base64url'
}

/** Stands for a random value. The runtime fills it in as it writes. */
export type Generated = {
  readonly $generated: { readonly bytes: number; readonly encoding: 'hex' | 'base64' | 'base64url' }
}

const OPTIONS: Signature<keyof GeneratedOptions> = {
  known: {
    bytes: required({
      expected: 'a whole number from 1 to 4096',
      is: (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= 4096,
    }),
    encoding: vital(oneOf('hex', 'base64', 'base64url')),
  },
}

/**
 * A random value for a key of a Secret, in `apply` or `create`. It is made when the key is absent, and then kept.
 * No plan or journal ever holds it.
 */
export function generated(options: GeneratedOptions): Generated {
  const warnings = checkOptions('generated', options, OPTIONS)
  const placeholder = { $generated: { bytes: options.bytes, encoding: options.encoding ?? 'hex' } }
  const refuse = (): never => {
    throw new Misuse('a generated value is not known yet: give it a key of its own in the Secret')
  }
  return withWarnings(Object.defineProperty(placeholder, Symbol.toPrimitive, { value: refuse }), warnings)
}

export const isGenerated = (value: unknown): value is Generated =>
  isRecord(value) && isRecord(value.$generated)
