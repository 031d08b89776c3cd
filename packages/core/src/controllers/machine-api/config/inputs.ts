import type { APIServer, ClusterVersion, ConfigMap, FeatureGate, Infrastructure, Proxy } from '../kinds.js'

/** The objects that decide what the operands look like. Each is `null` when it is absent. */
export interface Inputs {
  /** Infrastructure `cluster`. */
  readonly infrastructure: Pick<Infrastructure, 'status'> | null
  /** Proxy `cluster`. */
  readonly proxy: Pick<Proxy, 'status'> | null
  /** APIServer `cluster`. */
  readonly apiServer: Pick<APIServer, 'spec'> | null
  /** FeatureGate `cluster`. */
  readonly featureGate: Pick<FeatureGate, 'status'> | null
  /** ClusterVersion `version`. Only the release `0.0.1-snapshot` needs it. */
  readonly clusterVersion: Pick<ClusterVersion, 'status'> | null
  /** ConfigMap `mao-trusted-ca`, which is optional. */
  readonly trustedCa: Pick<ConfigMap, 'data'> | null
}
