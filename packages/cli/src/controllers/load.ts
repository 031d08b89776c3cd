import { existsSync } from 'node:fs'
import { InputError, loadConfig, type Handler } from '@purekube/adapter'
import { configured } from '@purekube/adapter/internal/config'
import type { Runnable } from '@purekube/core'
import type { Model } from '@purekube/testkit'
import type { ConfigFlags } from '../flags.js'
import { BUILT_IN, BUILT_IN_NAMES } from './built-in.js'
import { loadModule } from './module.js'
import type { Settings, Source } from './source.js'

/** The controllers that the arguments name, with their settings. */
export interface Loaded {
  readonly controllers: readonly Runnable[]
  readonly config: Settings
  readonly standInConfigs: ReadonlyMap<Runnable, unknown>
  readonly handlers: () => Promise<Handler[]>
  readonly models: () => Promise<Model[]>
}

export async function loadControllers(names: readonly string[], flags: ConfigFlags): Promise<Loaded> {
  const sources: Source[] = []
  for (const name of names) sources.push(await loadSource(name))
  const controllers = sources.flatMap((source) => source.controllers)
  const config = flags.config === undefined ? {} : await loadSettings(flags.config, controllers)
  const fromAll = async <T>(get: (source: Source) => Promise<readonly T[]> | undefined): Promise<T[]> =>
    (await Promise.all(sources.map(async (source) => (await get(source)) ?? []))).flat()
  return {
    controllers,
    config,
    standInConfigs: new Map(
      sources.flatMap((source) => source.controllers.map((one) => [one, source.standInConfig])),
    ),
    handlers: () => {
      // Handlers are made from the settings, so those are checked first.
      configured(controllers, { config })
      return fromAll((source) => source.handlers?.(config))
    },
    models: () => fromAll((source) => source.models?.()),
  }
}

function loadSource(name: string): Promise<Source> {
  const builtIn = BUILT_IN.get(name)
  if (builtIn) return builtIn()
  if (/[./\\]/.test(name) || existsSync(name)) return loadModule(name)
  throw new InputError(`unknown controller "${name}": give the path of a module, or one of ${BUILT_IN_NAMES}`)
}

/** One file can serve several Deployments, so the sections of other built-in controllers are passed over. */
async function loadSettings(path: string, controllers: readonly Runnable[]): Promise<Settings> {
  const given = new Set(controllers.map(({ name }) => name))
  const sections = Object.entries(await loadConfig(path))
  const [stray] = sections.find(([name]) => !given.has(name) && !BUILT_IN.has(name)) ?? []
  if (stray !== undefined) {
    const known = [...new Set([...given, ...BUILT_IN.keys()])].join(', ')
    throw new InputError(`${path}: unknown controller "${stray}" (known: ${known})`)
  }
  return Object.fromEntries(sections.filter(([name]) => given.has(name)))
}
