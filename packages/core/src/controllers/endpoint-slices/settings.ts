import { optional, struct, type Codec } from '../../index.js'
import { nonEmptyString } from './kinds.js'

/** The settings of endpoint-slices. */
export interface EndpointSlicesSettings {
  /** Serves this HostedControlPlane alone, and watches only its namespace. Default: every one in sight. */
  readonly hostedControlPlane?: { readonly namespace: string; readonly name: string }
}

export const settings: Codec<EndpointSlicesSettings> = struct({
  hostedControlPlane: optional(struct({ namespace: nonEmptyString, name: nonEmptyString })),
})
