import type { Manifest } from '@purekube/core'
import { expects, vital } from '@purekube/core/internal/model'
import { deriveCrds } from '@purekube/core/internal/shapes'
import { configured, type ConfigOptions, type Runnables } from '../../runtime/options/common.js'
import { asInput, vetOptions } from '../../runtime/options/signature.js'

/** Options of {@link crds}. */
export interface CrdsOptions extends ConfigOptions {
  /** Gives only the kinds that have `crd`, and no stub of another's. Default: false. */
  readonly own?: boolean
  /** Hears of each stub, and of whatever a codec says that a CRD cannot. Default: nobody does. */
  readonly onWarning?: (warning: string) => void
}

const known = { config: vital(expects.object), own: vital(expects.boolean), onWarning: expects.function }

/**
 * The CustomResourceDefinitions of the kinds that controllers use, derived from their codecs. That of a kind with
 * `crd` prunes unknown fields. Any other is a stub for tests, which keeps them.
 */
export const crds = (controllers: Runnables, options: CrdsOptions = {}): Manifest[] => {
  vetOptions('crds', options, { known })
  const uses = configured(controllers, options).flatMap((loop) => loop.uses)
  return asInput(() => deriveCrds(uses, options))
}
