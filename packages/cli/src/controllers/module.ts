import { InputError, type Handler } from '@purekube/adapter'
import { importControllers } from '@purekube/adapter/internal/modules'
import { isRecord } from '@purekube/core/internal/json'
import type { Model } from '@purekube/testkit'
import type { Settings, Bundle } from './bundle.js'

/** Imports a user's module, and finds what it offers. */
export async function loadModule(path: string): Promise<Bundle> {
  const { controllers, exports } = await importControllers(path)

  async function offered<T>(name: string, maker: string, settings?: Settings): Promise<readonly T[]> {
    const exported = exports[name] ?? []
    const value =
      typeof exported === 'function' ? (exported as (settings?: Settings) => unknown)(settings) : exported
    const list = [await value].flat()
    if (list.every((one) => isRecord(one) && isRecord(one.system) && typeof one.perform === 'function'))
      return list as T[]
    throw new InputError(`${path}: the export "${name}" must give a list of what ${maker}() returns`)
  }

  return {
    controllers,
    handlers: (settings) => offered<Handler>('handlers', 'handle', settings),
    models: () => offered<Model>('models', 'model'),
  }
}
