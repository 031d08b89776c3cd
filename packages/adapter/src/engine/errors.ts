import { isRecord } from '@purekube/core/internal/json'

/** Input that cannot be used: a setting, a file or credentials. The message is one line that names the cause. */
export class InputError extends Error {
  /** Tells it from other errors. */
  override readonly name = 'InputError'
}

/** The message of anything that was thrown. Errors from another realm fail `instanceof`. */
export function messageOf(thrown: unknown): string {
  if (!isRecord(thrown)) return String(thrown)
  return typeof thrown.message === 'string' ? thrown.message : 'something that is no Error'
}
