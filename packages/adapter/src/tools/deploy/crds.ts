import type { Manifest } from '@purekube/core'
import { expects, vital } from '@purekube/core/internal/model'
import { deriveCrds } from '@purekube/core/internal/shapes'
import { InputError } from '../../engine/errors.js'
import { webhooksOf } from '../../engine/loop.js'
import { configured, type ConfigOptions, type Runnables } from '../../runtime/options/common.js'
import { checkLabel, defaultName } from '../../runtime/options/names.js'
import { asInput, vetOptions } from '../../runtime/options/signature.js'
import { withConversions } from './webhook-configurations.js'
import { serviceEndpoint } from './webhook-service.js'

/** Options of {@link crds}. */
export interface CrdsOptions extends ConfigOptions {
  /** Gives only the kinds that have `crd`, and no stub of another's. Default: false. */
  readonly own?: boolean
  /** Hears of each stub, and of whatever a codec says that a CRD cannot. Default: nobody does. */
  readonly onWarning?: (warning: string) => void
  /** As for `manifests`. A conversion needs it, to find the webhooks' Service. */
  readonly namespace?: string
  /** As for `manifests`, which names the Service after it. Default: the same as there. */
  readonly name?: string
  /** As for `manifests`. Default: cert-manager injects its own. */
  readonly webhookCa?: string
}

const known = {
  config: vital(expects.object),
  own: vital(expects.boolean),
  onWarning: expects.function,
  namespace: vital(expects.string),
  name: vital(expects.string),
  webhookCa: vital(expects.string),
}

/**
 * The CustomResourceDefinitions of the kinds that controllers use, derived from their codecs. That of a kind with
 * `crd` prunes unknown fields. Any other is a stub for tests, which keeps them.
 */
export const crds = (controllers: Runnables, options: CrdsOptions = {}): Manifest[] => {
  vetOptions('crds', options, { known })
  const loops = configured(controllers, options)
  const uses = loops.flatMap((loop) => loop.uses)
  const definitions = asInput(() => deriveCrds(uses, options))
  const { conversions } = webhooksOf(loops)
  if (conversions[0] === undefined) return definitions
  const { namespace, name = defaultName(loops), webhookCa } = options
  if (namespace === undefined)
    throw new InputError(
      `${conversions[0].hub.kind} has a conversion, so give the namespace that its webhook is deployed in`,
    )
  checkLabel('namespace', namespace)
  checkLabel('the name', name)
  return withConversions(definitions, conversions, serviceEndpoint({ name, namespace }, webhookCa))
}
