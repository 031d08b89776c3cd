// What the rules make of an observation, without asking the controller.
import { findCondition } from '@purekube/core'
import type { MachineApiObserved as Observed } from '@purekube/core/machine-api'
import { objectAt } from '../../embedded/json.js'
import { INTERRUPTIBLE, PROVIDERS } from './inputs.js'
import { WORKLOADS } from './leftovers.js'

type Workload = NonNullable<Observed['operands']['deployment' | 'daemonSet']>
type ApiServerSpec = NonNullable<NonNullable<Observed['inputs']['apiServer']>['spec']>

export const platformOf = ({ inputs }: Observed): string =>
  inputs.infrastructure?.status?.platformStatus?.type ?? ''

export const hasOperands = (observed: Observed): boolean => PROVIDERS.includes(platformOf(observed))

export function gateStates({ config, inputs }: Observed): Map<string | undefined, boolean> | undefined {
  const { desired, history } = inputs.clusterVersion?.status ?? {}
  const version =
    config.releaseVersion === '0.0.1-snapshot'
      ? desired?.version || history?.[0]?.version
      : config.releaseVersion
  const entry = inputs.featureGate?.status?.featureGates?.find((one) => one.version === version)
  if (entry === undefined) return undefined
  const states = new Map(entry.disabled?.map(({ name }) => [name, false]))
  for (const { name } of entry.enabled ?? []) states.set(name, true)
  return states
}

export function tlsProfile({ inputs }: Observed): ApiServerSpec['tlsSecurityProfile'] {
  const { tlsAdherence, tlsSecurityProfile } = inputs.apiServer?.spec ?? {}
  return tlsAdherence && tlsAdherence !== 'LegacyAdheringComponentsOnly' ? tlsSecurityProfile : undefined
}

export function minTlsVersion(observed: Observed): string | undefined {
  const { type, custom } = tlsProfile(observed) ?? {}
  if (type === 'Custom') return custom?.minTLSVersion
  return type === 'Old' ? 'VersionTLS10' : type === 'Modern' ? 'VersionTLS13' : 'VersionTLS12'
}

export function inputsAreUsable(observed: Observed): boolean {
  const { proxy, apiServer } = observed.inputs
  return Boolean(
    platformOf(observed) && proxy && apiServer && gateStates(observed) && minTlsVersion(observed),
  )
}

/** The workloads that the platform wants, in the order of `WORKLOADS`. */
export function wantedWorkloads(observed: Observed): (Workload | null)[] {
  const { deployment, daemonSet } = observed.operands
  return INTERRUPTIBLE.includes(platformOf(observed)) ? [deployment, daemonSet] : [deployment]
}

/** A selector cannot be changed, so a workload with another is beyond repair. */
export const hasWrongSelector = (observed: Observed): boolean =>
  wantedWorkloads(observed).some(
    (one, i) => one && objectAt(objectAt(one.spec?.selector).matchLabels)['k8s-app'] !== WORKLOADS[i]?.app,
  )

export function isRolledOut(observed: Observed): boolean {
  const [controllers, handlers] = [observed.operands.deployment?.status, observed.operands.daemonSet?.status]
  const available = findCondition(controllers?.conditions, 'Available')
  const workloads = wantedWorkloads(observed)
  return (
    workloads.every((one) => one && !one.metadata.deletionTimestamp) &&
    workloads.every((one) => one?.status?.observedGeneration === one?.metadata.generation) &&
    controllers?.updatedReplicas === controllers?.replicas &&
    !controllers?.unavailableReplicas &&
    available?.status === 'True' &&
    observed.now - Date.parse(available.lastTransitionTime ?? '') >= 180_000 &&
    (workloads.length === 1 ||
      (handlers?.updatedNumberScheduled === handlers?.desiredNumberScheduled && !handlers?.numberUnavailable))
  )
}
