import { checkArgument, checkOptions, oneOf, vital, withoutIndex } from '../model/options.js'
import { Misuse } from '../model/misuse.js'
import type { Expectation, Signature } from '../model/options.js'

/** Options of `timestamp`. */
export interface TimestampOptions {
  /** `microseconds` gives the six decimals that the times of a Lease must have. Default: `seconds`. */
  readonly precision?: 'seconds' | 'microseconds'
}

const OPTIONS: Signature<keyof TimestampOptions> = {
  known: { precision: vital(oneOf('seconds', 'microseconds')) },
}

const aTime: Expectation = {
  expected: 'milliseconds since the epoch, as yield* now() gives them',
  is: (value) => value !== null && !Number.isNaN(new Date(value as number).getTime()),
}

/** Milliseconds since the epoch, as Kubernetes writes a time: RFC 3339, UTC, to the given precision. */
export function timestamp(milliseconds: number, options: TimestampOptions): string
/** Milliseconds since the epoch, as Kubernetes writes a time: RFC 3339, UTC, whole seconds. */
export function timestamp(milliseconds: number): string
export function timestamp(milliseconds: number, given?: TimestampOptions): string {
  checkArgument('timestamp', 'the time', milliseconds, aTime)
  const options = withoutIndex(given) ?? {}
  // A string can carry no warning.
  const [unknown] = checkOptions('timestamp', options, OPTIONS)
  if (unknown !== undefined) throw new Misuse(unknown.replace(' is ignored', ''))
  const text = new Date(milliseconds).toISOString()
  if (options.precision !== 'microseconds') return `${text.slice(0, 19)}Z`
  const microseconds = Math.floor((Math.max(milliseconds, 0) % 1) * 1000)
  return `${text.slice(0, 23)}${String(microseconds).padStart(3, '0')}Z`
}
