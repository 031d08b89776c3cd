import { controller, get, hasFinalizer, isTerminating, patch, reads } from '../../index.js'
import { removeFinalizer, tryGet, writes } from '../../index.js'
import type { Controller, Key, Observation, Patch, Plan } from '../../index.js'
import { Cluster, CLUSTER_NAME_LABEL, KKCluster, KKMachine, Machine, machineNameOf } from './kinds.js'

const FINALIZER = 'kkmachine.infrastructure.cluster.x-k8s.io'
const CONTROL_PLANE_LABEL = 'cluster.x-k8s.io/control-plane'

/** A KKMachine, and the Cluster that it belongs to. */
export interface MachineObserved {
  /** The key's object. */
  readonly machine: KKMachine
  /** The Cluster of the Machine that owns it, or `null` if a link is missing. */
  readonly cluster: Cluster | null
  /** Whether that Cluster's KKCluster exists. */
  readonly hasKKCluster: boolean
}

function* observe(key: Key): Observation<MachineObserved | null> {
  const { namespace } = key
  const machine = yield* get(KKMachine, key)
  if (machine === null) return null
  const ownerName = machineNameOf(machine)
  const owner = ownerName ? yield* get(Machine, { namespace, name: ownerName }) : null
  const clusterName = owner?.metadata.labels?.[CLUSTER_NAME_LABEL]
  const cluster = clusterName ? yield* get(Cluster, { namespace, name: clusterName }) : null
  const kkClusterName = cluster?.spec?.infrastructureRef?.name
  const kkCluster = kkClusterName ? yield* tryGet(KKCluster, { namespace, name: kkClusterName }) : null
  return { machine, cluster, hasKKCluster: kkCluster !== null }
}

function reconcile(observed: MachineObserved | null): Plan {
  if (observed === null) return []
  const { machine, cluster, hasKKCluster } = observed
  if (isFrozen(machine, cluster)) return []
  if (isTerminating(machine)) return removeFinalizer(KKMachine, machine, FINALIZER)
  const metadata = cluster && hasKKCluster ? missingMetadata(machine, cluster) : null
  return metadata ? [patch(KKMachine, machine, { metadata })] : []
}

/** Whether someone has asked that a machine be left alone. */
export const isFrozen = ({ metadata: { annotations } }: KKMachine, cluster: Cluster | null): boolean =>
  annotations?.['cluster.x-k8s.io/paused'] !== undefined ||
  annotations?.['cluster.x-k8s.io/managed-by'] !== undefined ||
  cluster?.spec?.paused === true

/** A patch that adds whichever of the finalizer and the control-plane label a machine lacks. */
export function missingMetadata(machine: KKMachine, cluster: Cluster): Patch<KKMachine['metadata']> | null {
  const { finalizers = [], labels } = machine.metadata
  const lacksFinalizer = !hasFinalizer(machine, FINALIZER)
  // An existing value is kept: KubeadmControlPlane sets an empty one, and would undo any change.
  const lacksLabel =
    cluster.status?.infrastructureReady === true &&
    machine.spec?.roles?.includes('control-plane') === true &&
    labels?.[CONTROL_PLANE_LABEL] === undefined
  if (!lacksFinalizer && !lacksLabel) return null
  return {
    ...(lacksFinalizer && { finalizers: [...finalizers, FINALIZER] }),
    ...(lacksLabel && { labels: { [CONTROL_PLANE_LABEL]: 'true' } }),
  }
}

/** The loop with one key per KKMachine. It keeps the finalizer and the control-plane label. */
export const perMachine: Controller<MachineObserved | null, Record<string, never>> = controller({
  name: 'machines',
  for: KKMachine,
  schemaMismatch: 'fatal',
  uses: () => [writes(KKMachine, ['patch']), reads(Machine), reads(Cluster), reads(KKCluster)],
  observe,
  reconcile,
})
