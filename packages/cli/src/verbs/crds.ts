import { crds, InputError } from '@purekube/adapter'
import { toYaml } from '@purekube/adapter/internal/text'
import type { Manifest } from '@purekube/core'
import { loadControllers, type Loaded } from '../controllers/load.js'
import { withoutSettings } from '../controllers/without-settings.js'
import type { ConfigFlags } from '../flags.js'
import { print, warn } from '../output.js'

export async function crdsVerb(names: readonly string[], flags: ConfigFlags): Promise<boolean> {
  const definitions = derive(await loadControllers(names, flags), flags)
  if (definitions.length === 0) warn('these controllers use no custom resources')
  await print(toYaml(definitions))
  return true
}

function derive({ controllers, config, standInConfigs }: Loaded, flags: ConfigFlags): Manifest[] {
  const prepared = controllers.map((one) =>
    Object.hasOwn(config, one.name) ? one : withoutSettings(one, standInConfigs.get(one)),
  )
  try {
    return crds(prepared, { config })
  } catch (error) {
    if (flags.config !== undefined || !(error instanceof InputError && error.message.startsWith('config of')))
      throw error
    throw new InputError(`${error.message}; its uses depend on its settings, so give them with --config`)
  }
}
