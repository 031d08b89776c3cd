import { applyMergePatch, flatten, timestamp } from '@purekube/core'
import type { Condition, Json, JsonObject, Manifest, Plan } from '@purekube/core'
import { machineApi } from '@purekube/core/machine-api'
import { reconcileOnce } from '@purekube/testkit'

export const N = 'openshift-machine-api'
export const V = '4.22.0'
export const NOW = '2030-01-01T00:00:00Z'
export const CA = `operator.openshift.io/dep-${N}.mao-trusted-ca.configmap`
export const NO_HEALTH_CHECKS = 'MachineAPIOperatorDisableMachineHealthCheckController'
export const PLATFORMS = [
  'AWS',
  'Azure',
  'GCP',
  'BareMetal',
  'OpenStack',
  'VSphere',
  'IBMCloud',
  'PowerVS',
  'Nutanix',
]

export const IMAGES = {
  machineAPIOperator: 'images.example/operator:1',
  kubeRBACProxy: 'images.example/proxy:1',
  ...Object.fromEntries(
    PLATFORMS.map((type) => [`clusterAPIController${type}`, `images.example/${type.toLowerCase()}:1`]),
  ),
}

export const ago = (seconds: number) => timestamp(Date.parse(NOW) - seconds * 1000)

export const configObject = (kind: string, fields: JsonObject = {}, name = 'cluster'): Manifest => ({
  apiVersion: 'config.openshift.io/v1',
  kind,
  metadata: { name },
  spec: {},
  ...fields,
})

export const gatesFor = (version: string, enabled: string[] = [], disabled: string[] = []) => ({
  version,
  enabled: enabled.map((name) => ({ name })),
  disabled: disabled.map((name) => ({ name })),
})

export const trustedCa = (data?: JsonObject, namespace = N): Manifest => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'mao-trusted-ca', namespace },
  data,
})

export const adhering = (tlsSecurityProfile: JsonObject) => ({
  tlsAdherence: 'StrictAllComponents',
  tlsSecurityProfile,
})

export interface Given {
  platform?: string
  proxy?: JsonObject
  apiServer?: JsonObject
  gates?: JsonObject[]
}

/** The four required objects. */
export const inputs = ({
  platform = 'AWS',
  proxy = {},
  apiServer = {},
  gates = [gatesFor(V)],
}: Given = {}) => [
  configObject('Infrastructure', { status: { platformStatus: { type: platform } } }),
  configObject('Proxy', { status: proxy }),
  configObject('APIServer', { spec: apiServer }),
  configObject('FeatureGate', { status: { featureGates: gates } }),
]

export function machineSet(
  name: string,
  replicas?: number,
  selector: JsonObject = { matchLabels: { set: name } },
) {
  const metadata = { name, namespace: N }
  return {
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'MachineSet',
    metadata,
    spec: { replicas, selector },
  }
}

export function machine(name: string, set: string, phase?: string, more: JsonObject = {}): Manifest {
  const metadata = { name, namespace: N, labels: { set }, ...more }
  return { apiVersion: 'machine.openshift.io/v1beta1', kind: 'Machine', metadata, status: { phase } }
}

export const worldOf = (objects: readonly Manifest[], settings: object = {}, images: object = IMAGES) => ({
  objects,
  settings: { imagesFile: 'images.json', releaseVersion: V, ...settings },
  files: { 'images.json': JSON.stringify(images) },
  now: NOW,
})

export const once = (...world: Parameters<typeof worldOf>) =>
  reconcileOnce(machineApi, 'machine-api', worldOf(...world))

export const planOf = (...world: Parameters<typeof worldOf>) => once(...world).actions

/** A plan without its fallbacks: what happens when nothing fails. */
export const happyPath = (plan: Plan): ReturnType<typeof flatten> =>
  plan.flatMap((action) => {
    if (action.type === 'independently') return action.branches.flatMap(happyPath)
    return action.type === 'orElse' ? happyPath(action.plan) : [action]
  })

export const outline = (plan: Plan) =>
  happyPath(plan).map((action) => {
    if (action.type === 'event') return `event ${String(action.event.reason)}`
    if (action.type === 'requeueAfter') return `requeueAfter ${action.seconds}`
    return 'target' in action ? `${action.type} ${action.target.kind} ${action.target.name}` : action.type
  })

export const named = (objects: readonly Manifest[], kind: string) => objects.find((one) => one.kind === kind)

export const without = (objects: readonly Manifest[], ...kinds: string[]) =>
  objects.filter(({ kind }) => !kinds.includes(kind))

/** Merges changes into the objects of each kind. */
export const edited = (objects: readonly Manifest[], changes: Record<string, JsonObject>) =>
  objects.map((object) => applyMergePatch(object, changes[object.kind] ?? {}) as Manifest)

/** The objects after one reconcile in which nothing fails. */
export function after(...world: Parameters<typeof worldOf>) {
  return happyPath(planOf(...world)).reduce((objects: readonly Manifest[], action) => {
    if (action.type === 'create') return [...objects, action.object]
    if (action.type === 'event' || !('target' in action)) return objects
    return objects.flatMap((object) => {
      if (object.kind !== action.target.kind || object.metadata.name !== action.target.name) return [object]
      return action.type === 'delete' ? [] : [applyMergePatch(object, action.patch) as Manifest]
    })
  }, world[0])
}

export const availableSince = (lastTransitionTime: string, status = 'True') => ({
  conditions: [{ type: 'Available', status, lastTransitionTime }],
})

export const ROLLED_OUT = {
  Deployment: { observedGeneration: 1, replicas: 1, updatedReplicas: 1, ...availableSince(ago(3600)) },
  DaemonSet: { observedGeneration: 1, desiredNumberScheduled: 2, updatedNumberScheduled: 2 },
}

/** A first install whose operands have rolled out, which the ClusterOperator does not say yet. */
export const rolledOut = (objects: readonly Manifest[] = inputs(), settings: object = {}) =>
  edited(after(objects, settings), {
    Deployment: { metadata: { generation: 1 }, status: ROLLED_OUT.Deployment },
    DaemonSet: { metadata: { generation: 1 }, status: ROLLED_OUT.DaemonSet },
  })

export const converged = (objects: readonly Manifest[] = inputs(), settings: object = {}) =>
  after(rolledOut(objects, settings), settings)

/** A converged cluster that the previous release left. */
export const upgrading = (objects: readonly Manifest[] = converged()) =>
  edited(objects, { ClusterOperator: { status: { versions: [{ name: 'operator', version: '4.21.0' }] } } })

/** The member at a dotted path. */
export const at = <T = JsonObject>(value: unknown, path: string) =>
  path.split('.').reduce((inner, name) => (inner as JsonObject | undefined)?.[name], value) as T

export const conditionsOf = (objects: readonly Manifest[]) =>
  at<Condition[] | undefined>(named(objects, 'ClusterOperator'), 'status.conditions') ?? []

export const conditionOf = (objects: readonly Manifest[], type: string) =>
  conditionsOf(objects).find((one) => one.type === type)

export const withCondition = (objects: readonly Manifest[], type: string, fields: JsonObject) => {
  const conditions = conditionsOf(objects).map((one) =>
    one.type === type ? applyMergePatch(one, fields) : one,
  )
  return edited(objects, { ClusterOperator: { status: { conditions } } })
}

export interface Container {
  name: string
  image: string
  args: string[]
  env?: { name: string; value?: string }[]
  [field: string]: Json | undefined
}

export const containersOf = (workload: unknown) => at<Container[]>(workload, 'spec.template.spec.containers')

export const TERMINATING = { metadata: { deletionTimestamp: ago(1) } }

export const ROLLING = { Deployment: { status: { unavailableReplicas: 1 } } }

export const statusOf = (objects: readonly Manifest[]) => at(named(objects, 'ClusterOperator'), 'status')

export const versionOf = (objects: readonly Manifest[]) =>
  at<string | undefined>(statusOf(objects), 'versions.0.version')

export const eventsOf = (objects: readonly Manifest[]) =>
  happyPath(planOf(objects)).flatMap((action) => (action.type === 'event' ? [action.event] : []))

export const progressingFor = (seconds: number, objects: readonly Manifest[]) =>
  withCondition(objects, 'Progressing', { lastTransitionTime: ago(seconds) })
