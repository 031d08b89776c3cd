// What the rules expect of an observation. Only `isInSync` consults the controller, and then only for a fresh install.
import { findCondition, flatten, jsonEqual, type Json, type JsonObject } from '@purekube/core'
import { machineApi, type MachineApiObserved as Observed } from '@purekube/core/machine-api'
import { objectAt, objectsAt } from '../../embedded/json.js'
import { INTERRUPTIBLE, NO_HEALTH_CHECKS, OPERAND_GATES, PROVIDERS } from './inputs.js'
import { WORKLOADS } from './leftovers.js'

type Workload = NonNullable<Observed['operands']['deployment' | 'daemonSet']>

export const platformOf = ({ inputs }: Observed): string =>
  inputs.infrastructure?.status?.platformStatus?.type ?? ''

export const hasOperands = (observed: Observed): boolean => PROVIDERS.includes(platformOf(observed))

function gateStates({ config, inputs }: Observed): Map<string | undefined, boolean> | undefined {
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

function minTlsVersion({ inputs }: Observed): string | undefined {
  const { tlsAdherence, tlsSecurityProfile } = inputs.apiServer?.spec ?? {}
  const type = tlsAdherence === 'StrictAllComponents' ? tlsSecurityProfile?.type : undefined
  if (type === 'Custom') return tlsSecurityProfile?.custom?.minTLSVersion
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

const withoutBundles = (webhooks: Json | undefined): JsonObject[] =>
  objectsAt(webhooks).map((one) => ({
    ...one,
    clientConfig: { ...objectAt(one.clientConfig), caBundle: undefined },
  }))

/** Whether the operands are what an empty cluster with the same inputs would get, injected bundles aside. */
export function isInSync(observed: Observed): boolean {
  const { deployment, daemonSet, validating, mutating } = observed.operands
  const operands = { deployment: null, daemonSet: null, validating: [], mutating: [] }
  return flatten(machineApi.reconcile({ ...observed, operands })).every((action) => {
    if (action.type !== 'create' || action.target.kind === 'ClusterOperator') return true
    const { kind, metadata, spec, webhooks } = action.object
    const candidates = kind.startsWith('Validating')
      ? validating
      : kind.startsWith('Mutating')
        ? mutating
        : [deployment, daemonSet]
    const found = objectAt(candidates.find((one) => one?.metadata.name === metadata.name))
    const has = (field: 'labels' | 'annotations'): boolean =>
      Object.entries(metadata[field] ?? {}).every(
        ([name, value]) => objectAt(objectAt(found.metadata)[field])[name] === value,
      )
    const content = [found.spec, withoutBundles(found.webhooks)]
    return has('labels') && has('annotations') && jsonEqual(content, [spec, withoutBundles(webhooks)])
  })
}

/** Each fact that the inputs decide, as the Deployment has it and as it should be. */
export function factsOf(observed: Observed): Record<string, [found: unknown, expected: unknown]> {
  const { config, inputs, operands } = observed
  const template = objectAt(operands.deployment?.spec?.template)
  const containers = objectsAt(objectAt(template.spec).containers)
  const [machineSets, provider] = containers
  const flag = (name: string): string | undefined =>
    (machineSets?.args as string[]).find((arg) => arg.startsWith(name))?.slice(name.length)
  const runs = (name: string): boolean => containers.some((one) => one.name === name)
  const gates = gateStates(observed)
  const listed = OPERAND_GATES.filter((name) => gates?.has(name)).map((name) => `${name}=${gates?.get(name)}`)
  const { httpProxy, httpsProxy, noProxy } = inputs.proxy?.status ?? {}
  const annotations = Object.keys(objectAt(objectAt(template.metadata).annotations))
  return {
    provider: [provider?.image, config.images[`clusterAPIController${platformOf(observed)}`]],
    gates: [flag('--feature-gates=') ?? '', listed.join()],
    'health checks': [runs('machine-healthcheck-controller'), !gates?.get(NO_HEALTH_CHECKS)],
    pprof: [runs('kube-rbac-proxy-machine-pprof'), config.enablePprof && platformOf(observed) === 'AWS'],
    TLS: [flag('--tls-min-version='), minTlsVersion(observed)],
    proxy: [
      objectsAt(machineSets?.env).map(({ value }) => value),
      [httpProxy, httpsProxy, noProxy].filter(Boolean),
    ],
    'CA bundle': [annotations.some((name) => name.includes('mao-trusted-ca')), inputs.trustedCa !== null],
  }
}
