import * as t from 'io-ts'
import { integer, optional, struct, withDefault, type Codec } from '../../index.js'

/** The settings of the onboarding controller, with the defaults filled in. */
export interface OnboardingConfig {
  /** The pause between two looks at OpenStack. Default: 60. */
  readonly waitSeconds: number
  /** A guest that has not shown its name this long after its launch is replaced. Default: 300. */
  readonly smokeTestTimeoutSeconds: number
  /** The limit on each HTTP request, also to the HA service. Default: 30. */
  readonly requestTimeoutSeconds: number
  /** Nova's microversion, 2.90 or later. Default: `"2.95"`. */
  readonly computeMicroversion: string
  /** The aggregate that only the test project may use. Default: `tenant_filter_tests`. */
  readonly testAggregateName: string
  /** The project that owns the test servers. Default: `test`. */
  readonly testProjectName: string
  /** That project's domain. Default: `cc3test`. */
  readonly testDomainName: string
  /** Default: `c_k_c2_m2_v2`. */
  readonly testFlavorName: string
  /** Default: `cirros-d240801-kvm`. */
  readonly testImageName: string
  /** How the names of test servers start. Default: `ohooc-`. */
  readonly testPrefixName: string
  /** The type of the boot volume. Default: `kvm-pilot`. */
  readonly testVolumeType: string
  /** The size of the boot volume. Default: 64. */
  readonly testVolumeSizeGiB: number
  /** The bus of the boot volume. Default: `virtio`. */
  readonly testDiskBus: string
  /** How many of the console's last lines are searched. Default: 11. */
  readonly consoleLines: number
  /** A URL that may hold `{region}`, `{zone}` and `{hostname}`. Default: instance HA is never enabled. */
  readonly instanceHaUrl?: string
}

export const PLACEHOLDER = /\{(region|zone|hostname)\}/g

const seconds = t.refinement(t.number, (n) => n > 0 && Number.isFinite(n), 'a positive number')
const count = t.refinement(integer, (n) => n > 0, 'a positive integer')
const name = t.refinement(t.string, (s) => s !== '', 'a string that is not empty')
const prefix = t.refinement(t.string, (s) => /^[a-z0-9-]+$/.test(s), 'lower-case letters, digits and dashes')
const microversion = t.refinement(
  t.string,
  (s) => /^2\.(9\d|[1-9]\d{2,})$/.test(s),
  'a quoted version from "2.90" on',
)
// The URL appears in plans and journals, so it may not hold a password.
const urlTemplate = t.refinement(
  t.string,
  (s) => /^https?:\/\/[^\s/?#@{}]+([/?][^\s{}]*)?$/.test(s.replace(PLACEHOLDER, 'x')),
  'an http(s) URL with no user, and no placeholder but {region}, {zone} and {hostname}',
)

export const config: Codec<OnboardingConfig> = struct({
  waitSeconds: withDefault(seconds, 60),
  smokeTestTimeoutSeconds: withDefault(seconds, 300),
  requestTimeoutSeconds: withDefault(seconds, 30),
  computeMicroversion: withDefault(microversion, '2.95'),
  testAggregateName: withDefault(name, 'tenant_filter_tests'),
  testProjectName: withDefault(name, 'test'),
  testDomainName: withDefault(name, 'cc3test'),
  testFlavorName: withDefault(name, 'c_k_c2_m2_v2'),
  testImageName: withDefault(name, 'cirros-d240801-kvm'),
  testPrefixName: withDefault(prefix, 'ohooc-'),
  testVolumeType: withDefault(name, 'kvm-pilot'),
  testVolumeSizeGiB: withDefault(count, 64),
  testDiskBus: withDefault(name, 'virtio'),
  consoleLines: withDefault(count, 11),
  instanceHaUrl: optional(urlTemplate),
})
