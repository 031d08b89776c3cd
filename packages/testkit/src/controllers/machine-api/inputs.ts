import type { JsonObject, Manifest } from '@purekube/core'
import * as fc from 'fast-check'

export const CLUSTER = { name: 'cluster' }
export const RELEASE = '4.22.0'
export const PREVIOUS_RELEASE = '4.21.0'

export const INTERRUPTIBLE = ['AWS', 'Azure', 'GCP']
export const PROVIDERS = [
  ...INTERRUPTIBLE,
  'BareMetal',
  'OpenStack',
  'VSphere',
  'IBMCloud',
  'PowerVS',
  'Nutanix',
]

export const NO_HEALTH_CHECKS = 'MachineAPIOperatorDisableMachineHealthCheckController'
export const OPERAND_GATES = [
  'AWSDedicatedHosts',
  'AzureWorkloadIdentity',
  'MachineAPIMigration',
  'VSphereHostVMGroupZonal',
  'VSphereMultiDisk',
]

/** The first value, and one time in `odds` the second. It shrinks to the first. */
export const usually = <T>(common: T, rare: T, odds = 6): fc.Arbitrary<T> =>
  fc.noBias(
    fc.oneof(
      { withCrossShrink: true },
      { weight: odds - 1, arbitrary: fc.constant(common) },
      { weight: 1, arbitrary: fc.constant(rare) },
    ),
  )

export const configObject = (kind: string, name: string, content: JsonObject): Manifest => ({
  apiVersion: 'config.openshift.io/v1',
  kind,
  metadata: { name },
  spec: {},
  ...content,
})

/** An object that is absent one time in `odds`. */
const present = (object: fc.Arbitrary<Manifest>, odds: number): fc.Arbitrary<Manifest[]> =>
  fc.tuple(object, usually(true, false, odds)).map(([one, exists]) => (exists ? [one] : []))

// The platforms with the most operands come up more often.
const platformType = fc.constantFrom(...PROVIDERS, ...INTERRUPTIBLE, 'BareMetal', 'None', 'External')

export const infrastructureStatus = platformType.map((type) => ({ platformStatus: { type } }))

export const proxyStatus = fc.record({
  httpProxy: fc.constantFrom('', 'http://proxy.example:3128'),
  httpsProxy: fc.constantFrom('', 'http://proxy.example:3129'),
  noProxy: fc.constantFrom('', '.svc,localhost'),
})

/** The ciphers of custom profiles, each with its name in Go, if Go knows it. */
export const CIPHERS = new Map([
  ['ECDHE-RSA-AES128-GCM-SHA256', ['TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256']],
  ['AES128-SHA', ['TLS_RSA_WITH_AES_128_CBC_SHA']],
  ['DHE-RSA-AES128-GCM-SHA256', []],
])

const customProfile = fc.record({
  ciphers: fc.subarray([...CIPHERS.keys()]),
  minTLSVersion: fc.constantFrom('VersionTLS11', 'VersionTLS12', 'VersionTLS13'),
})

export const apiServerSpec: fc.Arbitrary<JsonObject> = fc.record({
  tlsAdherence: usually('StrictAllComponents', 'LegacyAdheringComponentsOnly', 4),
  tlsSecurityProfile: fc.oneof(
    fc.record({ type: fc.constantFrom('Intermediate', 'Old', 'Modern') }),
    fc.record({
      type: fc.constant('Custom'),
      custom: fc.option(customProfile, { nil: undefined, freq: 12 }),
    }),
  ),
})

const gateNames = fc
  .subarray([...OPERAND_GATES, NO_HEALTH_CHECKS])
  .map((all) => all.map((name) => ({ name })))

const gatesOf = (version: fc.Arbitrary<string>): fc.Arbitrary<JsonObject> =>
  fc.record({ version, enabled: gateNames, disabled: gateNames })

export const featureGateStatus: fc.Arbitrary<JsonObject> = fc.record({
  featureGates: fc.tuple(gatesOf(fc.constant(PREVIOUS_RELEASE)), gatesOf(usually(RELEASE, '4.23.0', 25))),
})

export const bundle = fc.record({ 'ca-bundle.crt': fc.constantFrom('# one\n', '# another\n', '') })

function required(
  kind: string,
  content: fc.Arbitrary<JsonObject>,
  name = 'cluster',
): fc.Arbitrary<Manifest[]> {
  const object = content.map((fields) => configObject(kind, name, fields))
  return present(object, 50)
}

export function inputsIn(namespace: string): fc.Arbitrary<Manifest[]> {
  const release = usually(RELEASE, '').map((version) => ({
    status: { desired: { version }, history: [{ version: PREVIOUS_RELEASE }] },
  }))
  const metadata = { name: 'mao-trusted-ca', namespace }
  const trustedCa = bundle.map((data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }))
  return fc
    .tuple(
      required('Infrastructure', fc.record({ status: infrastructureStatus })),
      required('Proxy', fc.record({ status: proxyStatus })),
      required('APIServer', fc.record({ spec: apiServerSpec })),
      required('FeatureGate', fc.record({ status: featureGateStatus })),
      required('ClusterVersion', release, 'version'),
      present(trustedCa, 4),
    )
    .map((objects) => objects.flat())
}
