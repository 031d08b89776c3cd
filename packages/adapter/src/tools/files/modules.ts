import { statSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import type { Controller, Runnable } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { InputError, messageOf } from '../../engine/errors.js'

type Exports = Readonly<Record<string, unknown>>

const isController = (value: unknown): value is Controller =>
  isRecord(value) &&
  typeof value.name === 'string' &&
  [value.uses, value.observe, value.reconcile].every((part) => typeof part === 'function')

const isRunnable = (value: unknown): value is Runnable =>
  isController(value) ||
  (isRecord(value) &&
    typeof value.name === 'string' &&
    isList(value.members) &&
    value.members.every(isController))

/** What a user's module offers. */
export interface Module {
  /** The members of a group that it exports do not count as controllers of their own. */
  readonly controllers: readonly Runnable[]
  /** An export, or what it gives if it is a function. */
  exported(name: string, ...args: unknown[]): Promise<unknown>
  /** The same for its handlers or models, which `maker` makes. */
  listed<T>(name: string, maker: string, ...args: unknown[]): Promise<T[]>
}

export async function importControllers(path: string): Promise<Module> {
  const exports = await importFile(path)
  const found = new Set([exports, ...Object.values(exports).flat()].filter(isRunnable))
  const members = new Set<Runnable>([...found].flatMap((one) => ('members' in one ? one.members : [])))
  const controllers = [...found].filter((one) => !members.has(one))
  if (controllers.length === 0) throw new InputError(`${path} exports no controller or group`)

  async function exported(name: string, ...args: unknown[]): Promise<unknown> {
    const value = exports[name]
    return await (typeof value === 'function' ? (value as (...args: unknown[]) => unknown)(...args) : value)
  }

  async function listed<T>(name: string, maker: string, ...args: unknown[]): Promise<T[]> {
    const list = [(exports[name] ?? null) === null ? [] : await exported(name, ...args)].flat()
    if (list.every((one) => isRecord(one) && isRecord(one.system) && typeof one.perform === 'function'))
      return list as T[]
    throw new InputError(`${path}: the export "${name}" must give a list of what ${maker}() returns`)
  }

  return { controllers, exported, listed }
}

async function importFile(path: string): Promise<Exports> {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats?.isFile()) throw new Error(stats ? 'it is not a file' : 'there is no such file')
    const exports = (await import(pathToFileURL(path).href)) as Exports
    // Node finds only some of the names in CommonJS, but its default export holds them all.
    const whole = exports.default
    return isRecord(whole) && !isRunnable(whole) ? { ...exports, ...whole } : exports
  } catch (error) {
    throw new InputError(`cannot load ${path}: ${explain(path, error)}`, { cause: error })
  }
}

const NEEDS_BUILD =
  /^ERR_(UNKNOWN_FILE_EXTENSION|UNSUPPORTED_(TYPESCRIPT_SYNTAX|NODE_MODULES_TYPE_STRIPPING)|MODULE_NOT_FOUND)$/

function explain(path: string, error: unknown): string {
  const [message = ''] = messageOf(error).split('\n')
  const unbuilt = /\.[cm]?ts$/.test(path) && isRecord(error) && NEEDS_BUILD.test(String(error.code))
  return unbuilt
    ? `${message}; if Node ${process.versions.node} cannot run this TypeScript as it is, build it with tsc and give the .js file`
    : message
}
