import { Misuse } from '../model/misuse.js'
import { hashOf } from './digest.js'

const HASH_LENGTH = 10
const SHORTEST = HASH_LENGTH + 2

/**
 * A name of at most `limit` characters. One that fits is left alone. A longer one is cut, and ends in a hash of the
 * whole, so that distinct names stay distinct. The result for a given name and limit never changes.
 */
export function shortenName(name: string, limit = 63): string {
  if (!Number.isInteger(limit) || limit < SHORTEST)
    throw new Misuse(`shortenName: the limit must be a whole number, and at least ${SHORTEST}`)
  if (name.length <= limit) return name
  // No part of a name may start with a hyphen, so the cut must not end in a dot.
  const start = name.slice(0, limit - HASH_LENGTH - 1).replace(/[-._]+$/, '')
  return `${start}-${hashOf(name).slice(0, HASH_LENGTH)}`
}
