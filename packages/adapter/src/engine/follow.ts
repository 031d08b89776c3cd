import { isRecord } from '@purekube/core/internal'
import { Misuse } from './interruptions.js'

/**
 * Steps through a description of reads, answering each in program order.
 * It stays synchronous for as long as the answers are, so that cached reads see one state of the cache.
 */
export function follow<R, T>(
  reads: Generator<R, T, unknown>,
  answer: (read: R) => unknown,
  first?: unknown,
): T | Promise<T> {
  if (!isRecord(reads) || !(Symbol.iterator in reads))
    throw new Misuse('reads are described by a generator: write function*, without async')
  for (let step = reads.next(first); ;) {
    if (step.done) return step.value
    if (!isRecord(step.value) || !('type' in step.value)) throw new Misuse('a read needs yield*, not yield')
    const answered = answer(step.value)
    if (answered instanceof Promise) return answered.then((value) => follow(reads, answer, value))
    step = reads.next(answered)
  }
}

/** The message of anything that was thrown. Errors from another realm fail `instanceof`. */
export const messageOf = (thrown: unknown): string =>
  isRecord(thrown) && typeof thrown.message === 'string' ? thrown.message : String(thrown)
