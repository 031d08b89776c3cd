import { crds } from '@purekube/adapter'
import { toYaml } from '@purekube/adapter/internal'
import { loadControllers } from '../controllers/load.js'
import type { ConfigFlags } from '../flags.js'
import { print, warn } from '../output.js'

export async function crdsVerb(names: readonly string[], flags: ConfigFlags): Promise<boolean> {
  const { controllers, config } = await loadControllers(names, flags)
  const definitions = crds(controllers, { config })
  if (definitions.length === 0) warn('these controllers use no custom resources')
  await print(toYaml(definitions))
  return true
}
