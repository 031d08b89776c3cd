import { applyMergePatch, flatten, type JsonObject, type Manifest } from '@purekube/core'
import { Machine, machineAttachments } from '@purekube/core/machine-attachments'
import { reconcileOnce } from '@purekube/testkit'
import {
  childFor,
  INTERFACES,
  VOLUMES,
} from '../../../../testkit/src/controllers/machine-attachments/terms.js'

export { INTERFACES, LABEL, VOLUMES } from '../../../../testkit/src/controllers/machine-attachments/terms.js'

export const NOW = '2030-01-01T00:00:00Z'
export const THEN = '2029-01-01T00:00:00Z'

export const patched = (object: Manifest, patch: JsonObject) => applyMergePatch(object, patch) as Manifest

export const machine = (
  spec: JsonObject = {},
  status: JsonObject = {},
  metadata: JsonObject = {},
): Manifest => ({
  apiVersion: Machine.apiVersion,
  kind: Machine.kind,
  metadata: { namespace: 'default', name: 'm', uid: 'U', resourceVersion: '7', ...metadata },
  spec,
  status,
})

/** Labelled, controlled and claimed by the Machine, but for what the patch changes. */
export const volume = (name: string, patch: JsonObject = {}) =>
  patched(childFor(machine(), name, VOLUMES), patch)
export const nic = (name: string, patch: JsonObject = {}) =>
  patched(childFor(machine(), name, INTERFACES), patch)

export const ephemeralVolume = (name: string, volumeTemplate: JsonObject = {}) => ({
  name,
  ephemeral: { volumeTemplate },
})
export const ephemeralNic = (name: string) => ({ name, ephemeral: { networkInterfaceTemplate: {} } })

export const entry = (name: string, phase: string, lastPhaseTransitionTime = NOW) => ({
  name,
  phase,
  lastPhaseTransitionTime,
})

/** One reconcile of the Machine `m`, sorted into what tests ask about. */
export function pass(objects: Manifest[], fresh?: Manifest[], key = 'default/m') {
  const { actions, reads } = reconcileOnce(machineAttachments, key, { objects, fresh, now: NOW })
  const steps = flatten(
    JSON.parse(JSON.stringify(actions, (name, value) => (name === 'fallback' ? [] : value))),
  )
  return {
    actions,
    status: steps.find((one) => one.type === 'patchStatus')?.patch.status as
      Record<string, JsonObject[] | null> | undefined,
    created: steps.flatMap((one) => (one.type === 'create' ? one.target.name : [])),
    deleted: steps.flatMap((one) => (one.type === 'delete' ? one.target.name : [])),
    warnings: steps.flatMap((one) => (one.type === 'event' ? one.event.message : [])),
    freshReads: reads.flatMap((read) => (read.type === 'get' && read.fresh ? read.name : [])),
    steps,
  }
}
