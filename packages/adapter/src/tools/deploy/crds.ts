import type { Manifest } from '@purekube/core'
import { expects, vital } from '@purekube/core/internal/model'
import { deriveCrds } from '@purekube/core/internal/shapes'
import { configured, type ConfigOptions, type Runnables } from '../../runtime/options/common.js'
import { vetOptions } from '../../runtime/options/signature.js'

/**
 * The CustomResourceDefinitions of the kinds that controllers use, derived from their codecs. Each is structural,
 * preserves unknown fields, and has a status subresource if a controller writes its status.
 */
export const crds = (controllers: Runnables, options: ConfigOptions = {}): Manifest[] => {
  vetOptions('crds', options, { known: { config: vital(expects.object) } })
  return deriveCrds(configured(controllers, options).flatMap((loop) => loop.uses))
}
