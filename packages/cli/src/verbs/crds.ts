import { crds, InputError, type CrdsOptions } from '@purekube/adapter'
import { readTextFile, toYaml } from '@purekube/adapter/internal/text'
import type { Manifest } from '@purekube/core'
import { loadControllers, type Loaded } from '../controllers/load.js'
import { withoutSettings } from '../controllers/without-settings.js'
import type { ConfigFlags } from '../flags.js'
import { print, warn } from '../output.js'

interface CrdsFlags extends ConfigFlags {
  readonly own?: boolean
  readonly namespace?: string
  readonly name?: string
  readonly webhookCa?: string
}

const NONE_OWN = 'these controllers have no kind of their own: give yours the option crd: {}'

export async function crdsVerb(names: readonly string[], flags: CrdsFlags): Promise<boolean> {
  const { own, namespace, name } = flags
  const webhookCa = flags.webhookCa && (await readTextFile(flags.webhookCa))
  const definitions = derive(await loadControllers(names, flags), flags, { own, namespace, name, webhookCa })
  if (definitions.length === 0) warn(flags.own ? NONE_OWN : 'these controllers use no custom resources')
  await print(toYaml(definitions))
  return true
}

function derive(
  { controllers, config, standInConfigs }: Loaded,
  flags: ConfigFlags,
  options: CrdsOptions,
): Manifest[] {
  const prepared = controllers.map((one) =>
    Object.hasOwn(config, one.name) ? one : withoutSettings(one, standInConfigs.get(one)),
  )
  try {
    return crds(prepared, { ...options, config, onWarning: warn })
  } catch (error) {
    if (flags.config !== undefined || !(error instanceof InputError && error.message.startsWith('config of')))
      throw error
    throw new InputError(`${error.message}; its uses depend on its settings, so give them with --config`)
  }
}
