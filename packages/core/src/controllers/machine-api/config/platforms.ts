/** What sets a platform's operands apart. */
interface Traits {
  /** It has interruptible instances, which need the termination handler. */
  readonly terminationHandler?: boolean
  /** Its provider can serve pprof. */
  readonly pprof?: boolean
  /** Its provider reconciles several Machines at once. */
  readonly concurrent?: boolean
  /** Its provider serves the metal3 remediation webhooks, and so takes the TLS profile. */
  readonly metal3?: boolean
}

/** The platforms that have a provider. On any other there is nothing to run. */
export const PLATFORMS: ReadonlyMap<string, Traits> = new Map<string, Traits>([
  ['AWS', { terminationHandler: true, pprof: true }],
  ['Azure', { terminationHandler: true, concurrent: true }],
  ['GCP', { terminationHandler: true, concurrent: true }],
  ['BareMetal', { metal3: true }],
  ['OpenStack', {}],
  ['VSphere', {}],
  ['IBMCloud', {}],
  ['PowerVS', {}],
  ['Nutanix', {}],
])

export const traitsOf = (platform: string): Traits => PLATFORMS.get(platform) ?? {}

export const providerImageKey = (platform: string): `clusterAPIController${string}` =>
  `clusterAPIController${platform}`
