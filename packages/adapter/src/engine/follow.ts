import { isRecord } from '@purekube/core/internal/json'
import { abandonPromises, isPromise, Misuse } from '@purekube/core/internal/model'

const MOST_READS = 2_000_000

/**
 * Steps through a description of reads, answering each in program order.
 * It stays synchronous for as long as the answers are, so that cached reads see one state of the cache.
 */
export function follow<R, T>(reads: Generator<R, T, unknown>, answer: (read: R) => unknown): T | Promise<T> {
  let count = 0
  function resume(answered: unknown): T | Promise<T> {
    for (;;) {
      const step = reads.next(answered)
      if (step.done) return step.value
      if (++count > MOST_READS)
        throw new Misuse(`more than ${MOST_READS} reads were made: is there an endless loop?`)
      if (isPromise(step.value)) abandonPromises(step.value)
      if (!isRecord(step.value) || !('type' in step.value)) throw new Misuse('a read needs yield*, not yield')
      answered = answer(step.value)
      if (answered instanceof Promise) return answered.then(resume)
    }
  }
  checkGenerator(reads)
  return resume(undefined)
}

export function checkGenerator(reads: unknown): void {
  if (isRecord(reads) && Symbol.iterator in reads) return
  abandonPromises(reads)
  throw new Misuse('reads are described by a generator: write function*, without async')
}
