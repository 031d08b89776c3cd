import { shortenError } from '@purekube/core/internal/model'

/** Input that cannot be used: a setting, a file or credentials. The message is one line that names the cause. */
export class InputError extends Error {
  /** Tells it from other errors. */
  override readonly name = 'InputError'
}

/** The message of anything that was thrown. Errors from another realm fail `instanceof`. */
export function messageOf(thrown: unknown): string {
  const message = memberOf(thrown, 'message')
  if (typeof message === 'string') return shortenError(message)
  return thrown === Object(thrown) ? 'something that is no Error' : shortenError(String(thrown))
}

/** A member of anything that was thrown, even if its getter throws too. */
export function memberOf(thrown: unknown, name: 'message' | 'name' | 'stack' | 'cause'): unknown {
  try {
    return (thrown as Error | undefined)?.[name]
  } catch {
    return undefined
  }
}

/** `instanceof`, which by itself throws for a revoked proxy. */
export function isA<T>(type: new (...args: never[]) => T, thrown: unknown): thrown is T {
  return memberOf(thrown, 'message') !== undefined && thrown instanceof type
}
