import { expects } from '@purekube/core/internal/model'
import { createRequire } from 'node:module'
import type Pino from 'pino'
import { printable } from '../text/printable.js'
import { InputError } from '../../engine/errors.js'
import type { Logger } from '../../engine/ports/logger.js'
import { vetOptions } from '../options/signature.js'
import { batching } from './batching.js'
import { writeStderr } from './stderr.js'

/** Options of {@link createLogger}. */
export interface LoggerOptions {
  /** The least that is logged. Default: `info`. */
  readonly level?: 'debug' | 'info' | 'warn' | 'error' | 'silent'
}

const LEVELS = ['debug', 'info', 'warn', 'error', 'silent']

const INFO = '{"level":"info"'

/** These serve to search stored logs, so a terminal leaves them out. */
const SEARCH_KEYS = new Set(['controllerGroup', 'controllerKind', 'reconcileID'])

/** Logs to standard error: JSON lines, or readable text when that is a terminal. */
export function createLogger(options: LoggerOptions = {}): Logger {
  vetOptions('createLogger', options, { known: { level: expects.string } })
  const level = options.level ?? 'info'
  if (!LEVELS.includes(level))
    throw new InputError(`unknown log level ${JSON.stringify(level)} (known: ${LEVELS.join(', ')})`)
  // Loaded here, so that a program with its own logger does not pay for it.
  const pino = createRequire(import.meta.url)('pino') as typeof Pino
  const write = batching(writeStderr)
  return pino(
    {
      level,
      base: null,
      timestamp: () => `,"ts":"${new Date().toISOString()}"`,
      formatters: { level: (label) => ({ level: label }) },
    },
    { write: (line) => write(process.stderr.isTTY ? readable(line) : line, line.startsWith(INFO)) },
  )
}

/** One JSON line as text. Names and messages come from the cluster, so none may steer the terminal. */
export function readable(line: string): string {
  const { ts, level, msg, ...fields } = JSON.parse(line) as Record<string, unknown>
  const pairs = Object.entries(fields)
    .filter(([key]) => !SEARCH_KEYS.has(key))
    .map(([key, value]) => {
      const bare = typeof value === 'string' && /^[^\s"]+$/.test(value)
      return `${key}=${bare ? value : JSON.stringify(value)}`
    })
  const head = [String(ts).slice(11, 23), String(level).toUpperCase().padEnd(5), String(msg)]
  return `${printable([...head, ...pairs].join(' '))}\n`
}

/** The same logger, but its errors are dropped: there is nowhere left to report them. */
export function ignoringErrors(logger: Logger): Logger {
  const at =
    (level: keyof Logger) =>
    (fields: object, message: string): void => {
      try {
        const result: unknown = logger[level](fields, message)
        // A promise of another realm or library fails `instanceof`.
        if (result) Promise.resolve(result).catch(() => undefined)
      } catch {
        return
      }
    }
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') }
}
