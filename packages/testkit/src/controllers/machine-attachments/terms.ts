// The contract in its own words, over whole manifests. It shares no logic with the controller that it judges.
import type { JsonObject, Kind, Manifest } from '@purekube/core'
import { NetworkInterface, Volume } from '@purekube/core/machine-attachments'

export const LABEL = 'compute.api.onmetal.de/ephemeral-source-machine-uid'

/** The names that go with one kind of child. */
export interface Side {
  readonly kind: Kind
  readonly list: string
  readonly ref: string
  readonly template: string
  readonly claim: string
  /** The fields of a status entry that the controller writes. */
  readonly ownFields: readonly string[]
}

export const INTERFACES: Side = {
  kind: NetworkInterface,
  list: 'networkInterfaces',
  ref: 'networkInterfaceRef',
  template: 'networkInterfaceTemplate',
  claim: 'machineRef',
  ownFields: ['phase', 'lastPhaseTransitionTime', 'ips', 'virtualIP'],
}

export const VOLUMES: Side = {
  kind: Volume,
  list: 'volumes',
  ref: 'volumeRef',
  template: 'volumeTemplate',
  claim: 'claimRef',
  ownFields: ['phase', 'lastPhaseTransitionTime'],
}

export const SIDES = [INTERFACES, VOLUMES]

export type Entry = JsonObject & { readonly name: string; readonly phase?: string; readonly state?: string }

export const at = (value: unknown, ...path: readonly string[]): unknown =>
  path.reduce((inner, step) => (inner as JsonObject | null | undefined)?.[step] ?? undefined, value)

export const entriesIn = (machine: unknown, part: 'spec' | 'status', { list }: Side): readonly Entry[] =>
  (at(machine, part, list) ?? []) as Entry[]

export const firstOfEachName = (entries: readonly Entry[]): Entry[] =>
  entries.filter((entry) => entries.find(({ name }) => name === entry.name) === entry)

export const isInUse = ({ state }: Entry): boolean => state === 'Attached' || state === 'Pending'

export const omit = (object: JsonObject, fields: readonly string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([field]) => !fields.includes(field)))

export function classOf(entry: Entry, side: Side): 'reference' | 'ephemeral' | 'empty disk' | 'invalid' {
  if (entry[side.ref]) return at(entry, side.ref, 'name') ? 'reference' : 'invalid'
  if (at(entry, 'ephemeral', side.template)) return 'ephemeral'
  return side === VOLUMES && entry.emptyDisk ? 'empty disk' : 'invalid'
}

export function targetOf(machine: Manifest, entry: Entry, side: Side): string | undefined {
  if (classOf(entry, side) === 'reference') return at(entry, side.ref, 'name') as string
  return classOf(entry, side) === 'empty disk' ? undefined : `${machine.metadata.name}-${entry.name}`
}

export const names = (machine: Manifest, child: Manifest, side: Side): boolean =>
  entriesIn(machine, 'spec', side).some((entry) => targetOf(machine, entry, side) === child.metadata.name)

const controls = (machine: Manifest, child: Manifest): boolean =>
  child.metadata.ownerReferences?.find((owner) => owner.controller)?.uid === machine.metadata.uid

/** Whether the controller may delete this child once no entry names it. */
export const isMadeFor = (machine: Manifest, child: Manifest): boolean =>
  child.metadata.labels?.[LABEL] === machine.metadata.uid && controls(machine, child)

export function deservesBound(machine: Manifest, entry: Entry, side: Side, child?: Manifest | null): boolean {
  const type = classOf(entry, side)
  if (type === 'empty disk') return true
  if (type === 'invalid' || !child || (type === 'ephemeral' && !controls(machine, child))) return false
  return ['name', 'uid'].every((field) => at(child, 'spec', side.claim, field) === machine.metadata[field])
}

/** A child as the controller would have made it. */
export function childFor(owner: Manifest, name: string, side: Side): Manifest {
  const { apiVersion, kind, metadata } = owner
  const identity = { name: metadata.name, uid: metadata.uid ?? '' }
  return {
    apiVersion: side.kind.apiVersion,
    kind: side.kind.kind,
    metadata: {
      namespace: metadata.namespace,
      name,
      labels: { [LABEL]: identity.uid },
      ownerReferences: [{ apiVersion, kind, ...identity, controller: true, blockOwnerDeletion: true }],
    },
    spec: { [side.claim]: identity },
  }
}
