import { isLeft } from 'fp-ts/lib/Either.js'
import type * as t from 'io-ts'
import { InputError } from '../../engine/errors.js'

/** Go writes `null` for what is absent. */
function withoutNulls(value: unknown, what: string): unknown {
  try {
    return JSON.parse(JSON.stringify(value ?? {}), (_name, member: unknown) => member ?? undefined)
  } catch {
    throw new InputError(`${what} is not plain data`)
  }
}

/** The error names the field, and never its value, which may be a secret. */
export function decodeOrThrow<T>(codec: t.Decoder<unknown, T>, value: unknown, what: string): T {
  const decoded = codec.decode(withoutNulls(value, what))
  if (!isLeft(decoded)) return decoded.right
  const context = decoded.left[0]?.context ?? []
  // The members of an intersection count as steps, though they stay on the same value.
  const steps = context.filter((step, i) => i > 0 && step.actual !== context[i - 1]?.actual)
  if (steps.length === 0) throw new InputError(`${what} is not a mapping`)
  const problem = steps.at(-1)?.actual === undefined ? 'is missing' : 'has the wrong type'
  throw new InputError(`${what}: ${steps.map((step) => step.key).join('.')} ${problem}`)
}
