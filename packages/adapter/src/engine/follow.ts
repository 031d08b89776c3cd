import { isRecord } from '@purekube/core/internal/json'
import { Misuse } from '@purekube/core/internal/model'

/**
 * Steps through a description of reads, answering each in program order.
 * It stays synchronous for as long as the answers are, so that cached reads see one state of the cache.
 */
export function follow<R, T>(reads: Generator<R, T, unknown>, answer: (read: R) => unknown): T | Promise<T> {
  function resume(answered: unknown): T | Promise<T> {
    for (;;) {
      const step = reads.next(answered)
      if (step.done) return step.value
      if (!isRecord(step.value) || !('type' in step.value)) throw new Misuse('a read needs yield*, not yield')
      answered = answer(step.value)
      if (answered instanceof Promise) return answered.then(resume)
    }
  }
  checkGenerator(reads)
  return resume(undefined)
}

export function checkGenerator(reads: unknown): void {
  if (!isRecord(reads) || !(Symbol.iterator in reads))
    throw new Misuse('reads are described by a generator: write function*, without async')
}
