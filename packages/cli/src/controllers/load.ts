import { existsSync } from 'node:fs'
import { InputError, loadConfig, type Handler } from '@purekube/adapter'
import { configured } from '@purekube/adapter/internal/config'
import type { Runnable } from '@purekube/core'
import type { Model } from '@purekube/testkit'
import type { ConfigFlags } from '../flags.js'
import { BUILT_IN, BUILT_IN_NAMES } from './built-in.js'
import { loadModule } from './module.js'
import type { Settings, Bundle } from './bundle.js'

/** The controllers that the arguments name, with their settings. */
export interface Loaded {
  readonly controllers: readonly Runnable[]
  /** The controllers of each argument. */
  readonly byArgument: ReadonlyMap<string, readonly Runnable[]>
  readonly config: Settings
  readonly standInConfigs: ReadonlyMap<Runnable, unknown>
  readonly handlers: () => Promise<Handler[]>
  readonly models: () => Promise<Model[]>
}

export async function loadControllers(names: readonly string[], flags: ConfigFlags): Promise<Loaded> {
  const bundles: Bundle[] = []
  for (const name of names) bundles.push(await loadBundle(name))
  const controllers = bundles.flatMap((bundle) => bundle.controllers)
  const config = flags.config === undefined ? {} : await loadSettings(flags.config, controllers)
  const fromAll = async <T>(get: (bundle: Bundle) => Promise<readonly T[]> | undefined): Promise<T[]> =>
    (await Promise.all(bundles.map(async (bundle) => (await get(bundle)) ?? []))).flat()
  return {
    controllers,
    byArgument: new Map(names.map((name, i) => [name, bundles[i]?.controllers ?? []])),
    config,
    standInConfigs: new Map(
      bundles.flatMap((bundle) => bundle.controllers.map((one) => [one, bundle.standInConfig])),
    ),
    handlers: () => {
      // Handlers are made from the settings, so those are checked first.
      configured(controllers, { config })
      return fromAll((bundle) => bundle.handlers?.(config))
    },
    models: () => fromAll((bundle) => bundle.models?.()),
  }
}

function loadBundle(name: string): Promise<Bundle> {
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
