import type { ConfigOptions, Logger, Runnables } from '@purekube/adapter'
import { usesSensitiveKind } from '@purekube/adapter/internal/config'
import { messageOf } from '@purekube/adapter/internal/text'
import { isRecord } from '@purekube/core/internal/json'

const INTERVAL_MILLISECONDS = 10_000
const WITHHELD = 'the message is withheld, since a controller uses a sensitive kind'

/** The first frame of a stack that names a line. It is looked for after the message, which may imitate one. */
function placeOf(reason: unknown): string | undefined {
  if (!isRecord(reason) || typeof reason.stack !== 'string') return undefined
  const message = messageOf(reason)
  const start = reason.stack.indexOf(message)
  if (start === -1) return undefined
  return /^ {4}at (.*:\d+:\d+\)?)$/m.exec(reason.stack.slice(start + message.length))?.[1]
}

/** Node would end the process, and print the reason. Nothing tells which reconcile left the promise behind. */
export function logRejections(logger: Logger, controllers: Runnables, config: ConfigOptions['config']): void {
  const withhold = usesSensitiveKind(controllers, { config })
  let count = 0
  let quietUntil = 0
  process.on('unhandledRejection', (reason) => {
    count++
    if (performance.now() < quietUntil) return
    quietUntil = performance.now() + INTERVAL_MILLISECONDS
    const message = 'a promise that nothing awaits was rejected'
    try {
      logger.error({ error: withhold ? WITHHELD : messageOf(reason), at: placeOf(reason), count }, message)
    } catch {
      // Reading the reason threw.
      logger.error({ count }, message)
    }
  })
}
