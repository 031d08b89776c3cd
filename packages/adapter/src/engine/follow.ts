import { isRecord } from '@purekube/core/internal/json'
import { Misuse } from '@purekube/core/internal/model'

/**
 * Steps through a description of reads, answering each in program order.
 * It stays synchronous for as long as the answers are, so that cached reads see one state of the cache.
 */
export function follow<R, T>(
  reads: Generator<R, T, unknown>,
  answer: (read: R) => unknown,
  resuming?: (read: R, answered: unknown) => void,
): T | Promise<T> {
  const resume = (read: R, answered: unknown): IteratorResult<R, T> => (
    resuming?.(read, answered),
    reads.next(answered)
  )
  function from(first: IteratorResult<R, T>): T | Promise<T> {
    let step = first
    while (!step.done) {
      const read = step.value
      if (!isRecord(read) || !('type' in read)) throw new Misuse('a read needs yield*, not yield')
      const answered = answer(read)
      if (answered instanceof Promise) return answered.then((value) => from(resume(read, value)))
      step = resume(read, answered)
    }
    return step.value
  }
  return from(described(reads).next())
}

/** Refuses what a function gave if it is no generator. */
export function described<G extends Generator>(reads: G): G {
  if (isRecord(reads) && Symbol.iterator in reads) return reads
  throw new Misuse('reads are described by a generator: write function*, without async')
}
