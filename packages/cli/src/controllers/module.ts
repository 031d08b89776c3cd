import type { Handler } from '@purekube/adapter'
import { importControllers } from '@purekube/adapter/internal/modules'
import type { Model } from '@purekube/testkit'
import type { Bundle } from './bundle.js'

/** Imports a user's module, and finds what it offers. */
export async function loadModule(path: string): Promise<Bundle> {
  const module = await importControllers(path)
  return {
    controllers: module.controllers,
    handlers: (settings) => module.listed<Handler>('handlers', 'handle', settings),
    models: () => module.listed<Model>('models', 'model'),
  }
}
