import { checkArgument, expects } from '@purekube/core/internal/model'
import { setTimeout as sleep } from 'node:timers/promises'
import { vetOptions } from '../scenario/options.js'

/** Settings of {@link eventually}. */
export interface EventuallyOptions {
  /** How long to keep trying. The default is 30. */
  readonly timeoutSeconds?: number
}

/** Repeats an assertion until it stops throwing, and gives its result. At the timeout, throws its last error. */
export async function eventually<T>(
  assertion: () => T | Promise<T>,
  options: EventuallyOptions = {},
): Promise<T> {
  checkArgument('eventually', 'the assertion', assertion, expects.function)
  vetOptions('eventually', options, { known: { timeoutSeconds: expects.amount } })
  const { timeoutSeconds = 30 } = options
  const deadline = performance.now() + timeoutSeconds * 1000
  for (let pause = 10; ; pause = Math.min(pause * 2, 200)) {
    try {
      return await assertion()
    } catch (error) {
      if (performance.now() >= deadline) throw error
    }
    await sleep(pause)
  }
}
