import type { Cancel, Clock } from '../../engine/ports/clock.js'
import type { Logger } from '../../engine/ports/logger.js'

const FIRST_SILENCE = 10_000
const LONGEST_SILENCE = 600_000
const REMEMBERED = 10_000

/** Backs off a message that repeats: the silence after it doubles each time. */
export class RepeatBackoff {
  private readonly logged = new Map<string, { at: number; silence: number }>()

  constructor(private readonly clock: Clock) {}

  isDue(key: string): boolean {
    const at = this.clock.elapsed()
    const last = this.logged.get(key)
    if (last && at - last.at < last.silence) return false
    this.logged.delete(key)
    this.logged.set(key, { at, silence: last ? Math.min(last.silence * 2, LONGEST_SILENCE) : FIRST_SILENCE })
    if (this.logged.size > REMEMBERED) this.logged.delete(this.logged.keys().next().value as string)
    return true
  }
}

const WINDOW = 10_000
const LINES_PER_WINDOW = 10

export interface Line {
  readonly level: keyof Logger
  readonly message: string
  readonly fields: { readonly controller?: string; readonly [key: string]: unknown }
}

/** Passes a few lines of each controller and message, and sums up the rest when their window closes. */
export class LogSampler {
  private readonly windows = new Map<string, { count: number; latest: Line; cancel: Cancel }>()

  constructor(
    private readonly logger: Logger,
    private readonly clock: Clock,
  ) {}

  log(line: Line): void {
    const topic = `${line.fields.controller} ${line.message}`
    const window = this.windows.get(topic) ?? {
      count: 0,
      latest: line,
      cancel: this.clock.after(WINDOW, () => this.close(topic)),
    }
    this.windows.set(topic, window)
    window.latest = line
    if (++window.count <= LINES_PER_WINDOW) this.logger[line.level](line.fields, line.message)
  }

  /** Logs the summaries that are owed, and leaves no timer. */
  flush(): void {
    for (const topic of this.windows.keys()) this.close(topic)
  }

  private close(topic: string): void {
    const window = this.windows.get(topic)
    this.windows.delete(topic)
    window?.cancel()
    if (window === undefined || window.count <= LINES_PER_WINDOW) return
    const { level, message, fields } = window.latest
    const count = window.count - LINES_PER_WINDOW
    this.logger[level](
      { controller: fields.controller, like: message, count, last: fields },
      'left out similar lines',
    )
  }
}
