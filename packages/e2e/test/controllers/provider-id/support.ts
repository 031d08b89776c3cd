import { applyMergePatch, flatten, type JsonObject, type Manifest, type Plan } from '@purekube/core'
import { perInventory, perMachine, providerId } from '@purekube/core/provider-id'
import { reconcileOnce, simulate } from '@purekube/testkit'
import { factsAmong } from '../../../../testkit/src/controllers/provider-id/facts.js'
import {
  clusterOf,
  FINALIZER,
  inventoryOf,
  machineOf,
} from '../../../../testkit/src/controllers/provider-id/manifests.js'

export * from '../../../../testkit/src/controllers/provider-id/manifests.js'
export { factsAmong }

export const THEN = '2029-01-01T00:00:00Z'

const words = (text: string) => text.split(' ').filter(Boolean)

/**
 * A cluster of workers that have the finalizer. In the mapping, `h1:a` names the machine a and `h1:-` is free.
 * Among the machines, `a=h1` is ready on h1, `a~h1` carries it and is not ready, `a=` is ready on nothing.
 */
export function world(mapping: string, machines: string): Manifest[] {
  const entries = words(mapping)
    .map((word) => word.split(':'))
    .map(([host, machine]) => [host, { roles: ['worker'], ...(machine !== '-' && { machine }) }])
  return [
    inventoryOf(Object.fromEntries(entries)),
    ...clusterOf(),
    ...words(machines).flatMap((word) => {
      const [name = '', carries] = word.split(/[=~]/)
      return machineOf({ name, carries, ready: word.includes('='), finalizers: [FINALIZER] })
    }),
  ]
}

/** Patches the objects of a kind, such as `Cluster`, or one of them, such as `KKMachine a`. `null` removes them. */
export const edit = (objects: Manifest[], patches: Record<string, JsonObject | null>) =>
  objects.flatMap((object) => {
    const patch = Object.entries(patches).find(([which]) =>
      [object.kind, `${object.kind} ${object.metadata.name}`].includes(which),
    )?.[1]
    return patch === null ? [] : [applyMergePatch(object, patch ?? {}) as Manifest]
  })

export const hosts = (hostMachineMapping: JsonObject | null) => ({ status: { hostMachineMapping } })

/** A line for each write: `record h1:a h2:-`, `a providerID h1` or `a ready true`. */
export const describePlan = (actions: Plan) =>
  flatten(actions).map((action) => {
    if (!('patch' in action)) return action.type === 'fail' ? `fail ${action.message}` : action.type
    const { spec, status = {} } = action.patch as Record<string, JsonObject>
    if (action.target.kind !== 'Inventory')
      return [action.target.name, ...Object.entries(spec ?? status).flat()].map(String).join(' ')
    const entries = Object.entries((status.hostMachineMapping ?? {}) as Record<string, JsonObject>)
    return ['record', ...entries.map(([host, { machine }]) => `${host}:${machine ?? '-'}`)].join(' ')
  })

export const bindOnce = (objects: Manifest[], fresh?: Manifest[]) =>
  reconcileOnce(perInventory, 'default/hosts', { objects, fresh })

export const steps = (objects: Manifest[], fresh?: Manifest[]) =>
  describePlan(bindOnce(objects, fresh).actions)

export const machinePatches = (objects: Manifest[]) =>
  reconcileOnce(perMachine, 'default/a', { objects }).actions.map(
    (action) => 'patch' in action && action.patch,
  )

/** The mapping and the machines, in the notation of `world`. */
export function describeState(objects: readonly Manifest[]) {
  const { mapping, members } = factsAmong(objects)
  return [
    Object.entries(mapping).map(([host, { machine }]) => `${host}:${machine ?? '-'}`),
    members.map(({ name, carries = '', ready }) => name + (ready ? '=' : carries && '~') + carries),
  ].map((items) => items.join(' '))
}

export async function converge(objects: Manifest[]) {
  const result = await simulate(providerId, { objects })
  if (!result.settled) throw new Error(result.repeating.join('\n'))
  return describeState(result.objects)
}

export const PASSWORD = 'made-up-ssh-password'

/** Puts a password in the Inventory's spec, and in the copy of it that `kubectl apply` leaves. */
export function withCredentials(objects: Manifest[]) {
  const spec = { hosts: { h1: { connector: { password: PASSWORD } } } }
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({ spec }) }
  return edit(objects, { Inventory: { metadata: { annotations }, spec } })
}
