import { type Codec, decode } from '@purekube/core'
import { isLeft } from 'fp-ts/lib/Either.js'
import { InputError } from '../../engine/errors.js'

export function decodeOrThrow<T>(codec: Codec<T>, value: unknown, what: string): T {
  const decoded = decode(codec, value ?? {})
  if (isLeft(decoded)) throw new InputError(`${what}: ${decoded.left.message}`)
  return decoded.right
}
