import * as E from 'fp-ts/lib/Either.js'
import { SNAPSHOT } from '../names.js'
import type { Inputs } from './inputs.js'

const DISABLE_HEALTH_CHECKS = 'MachineAPIOperatorDisableMachineHealthCheckController'
const OPERAND_GATES = [
  'AWSDedicatedHosts',
  'AzureWorkloadIdentity',
  'MachineAPIMigration',
  'VSphereHostVMGroupZonal',
  'VSphereMultiDisk',
]

interface Gates {
  readonly featureGates: Readonly<Record<string, boolean>>
  readonly machineHealthChecks: boolean
}

/** A snapshot build belongs to no release, so it follows the cluster's. */
function gateVersion({ clusterVersion }: Inputs, releaseVersion: string): string | undefined {
  if (releaseVersion !== SNAPSHOT) return releaseVersion
  if (clusterVersion === null) return undefined
  return clusterVersion.status?.desired?.version || clusterVersion.status?.history?.[0]?.version || ''
}

/** The gates of the release that is being rolled out. */
export function gatesOf(inputs: Inputs, releaseVersion: string): E.Either<string, Gates> {
  const version = gateVersion(inputs, releaseVersion)
  if (version === undefined) return E.left(`ClusterVersion "version" is missing, and ${SNAPSHOT} needs it`)
  const entry = inputs.featureGate?.status?.featureGates?.find((one) => (one.version ?? '') === version)
  if (entry === undefined) return E.left(`FeatureGate "cluster" has no gates for version "${version}"`)

  const isOn = (gate: string): boolean => entry.enabled?.some(({ name }) => name === gate) ?? false
  const isOff = (gate: string): boolean => entry.disabled?.some(({ name }) => name === gate) ?? false
  // A gate leaves the lists once it is always on, so an unlisted one is left to the operand's own default.
  const listed = OPERAND_GATES.filter((gate) => isOn(gate) || isOff(gate))
  return E.right({
    featureGates: Object.fromEntries(listed.map((gate) => [gate, isOn(gate)])),
    machineHealthChecks: !isOn(DISABLE_HEALTH_CHECKS),
  })
}
