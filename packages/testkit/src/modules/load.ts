import { importControllers } from '@purekube/adapter/internal/modules'
import type { Runnable } from '@purekube/core'
import type { Scenario } from '../scenario/scenario.js'

export interface Source {
  readonly path: string
}

export async function loadScenario({ path }: Source): Promise<{ controller: Runnable; scenario: Scenario }> {
  const { controllers, exports } = await importControllers(path)
  return { controller: controllers[0] as Runnable, scenario: exports.scenario as Scenario }
}
