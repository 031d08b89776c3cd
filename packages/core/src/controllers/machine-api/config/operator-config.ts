import * as E from 'fp-ts/lib/Either.js'
import type { Failure } from '../../../index.js'
import { bundleHash } from './bundle-hash.js'
import { gatesOf } from './gates.js'
import type { Inputs } from './inputs.js'
import { PLATFORMS, providerImageKey, traitsOf } from './platforms.js'
import type { MachineApiConfig } from './settings.js'
import { tlsProfileOf, type TlsProfile } from './tls.js'

/** Everything that the operands depend on. */
export interface OperatorConfig {
  /** Where the operands live. */
  readonly namespace: string
  /** The release to roll out. */
  readonly releaseVersion: string
  /** The platform type, such as `AWS`. */
  readonly platform: string
  /** Whether the platform has no provider, so that there are no operands. */
  readonly noOp: boolean
  /** The images to run. The provider's is empty where there is none. */
  readonly images: { readonly operator: string; readonly kubeRBACProxy: string; readonly provider: string }
  /** The gates that the controllers take as an argument, without those that the release does not list. */
  readonly featureGates: Readonly<Record<string, boolean>>
  /** Whether the MachineHealthCheck controller runs. */
  readonly machineHealthChecks: boolean
  /** Whether the provider serves its profiler. */
  readonly pprof: boolean
  /** The TLS settings of the operands' servers. */
  readonly tls: TlsProfile
  /** The proxy settings. Each is empty when it is not set. */
  readonly proxy: { readonly httpProxy: string; readonly httpsProxy: string; readonly noProxy: string }
  /** A hash of the trusted CA bundle, or `null` without one. */
  readonly trustedCaHash: string | null
}

function platformOf({ infrastructure, proxy, apiServer, featureGate }: Inputs): E.Either<string, string> {
  const required = {
    Infrastructure: infrastructure,
    Proxy: proxy,
    APIServer: apiServer,
    FeatureGate: featureGate,
  }
  const missing = Object.entries(required).filter(([, object]) => object === null)
  if (missing.length > 0) return E.left(missing.map(([kind]) => `${kind} "cluster" is missing`).join('; '))
  const type = infrastructure?.status?.platformStatus?.type
  return type ? E.right(type) : E.left('Infrastructure "cluster" has no status.platformStatus.type')
}

/** Works out the operands' configuration from the cluster's, or says which input is missing or unusable. */
export function operatorConfig(inputs: Inputs, config: MachineApiConfig): E.Either<Failure, OperatorConfig> {
  const { namespace, releaseVersion, images, enablePprof } = config
  const platform = platformOf(inputs)
  if (E.isLeft(platform)) return E.left({ message: platform.left })
  const gates = gatesOf(inputs, releaseVersion)
  if (E.isLeft(gates)) return E.left({ message: gates.left })
  const tls = tlsProfileOf(inputs)
  if (E.isLeft(tls)) return E.left({ message: tls.left })

  const { httpProxy = '', httpsProxy = '', noProxy = '' } = inputs.proxy?.status ?? {}
  return E.right({
    namespace,
    releaseVersion,
    platform: platform.right,
    noOp: !PLATFORMS.has(platform.right),
    images: {
      operator: images.machineAPIOperator,
      kubeRBACProxy: images.kubeRBACProxy,
      provider: images[providerImageKey(platform.right)] ?? '',
    },
    ...gates.right,
    pprof: enablePprof && traitsOf(platform.right).pprof === true,
    tls: tls.right,
    proxy: { httpProxy, httpsProxy, noProxy },
    trustedCaHash: inputs.trustedCa && bundleHash(inputs.trustedCa.data),
  })
}
