import { setTimeout as sleep } from 'node:timers/promises'

/** Settings of {@link eventually}. */
export interface EventuallyOptions {
  /** How long to keep trying. The default is 30. */
  readonly timeoutSeconds?: number
}

/** Repeats an assertion until it stops throwing, and gives its result. At the timeout, throws its last error. */
export async function eventually<T>(
  assertion: () => T | Promise<T>,
  { timeoutSeconds = 30 }: EventuallyOptions = {},
): Promise<T> {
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
