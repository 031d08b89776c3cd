import type { Kind } from '../../index.js'
import { NetworkInterface, Volume, type Child, type Machine, type Template } from './kinds.js'

/** An entry of either list in a Machine's spec. It may have any number of sources. */
export interface Declared {
  readonly name?: string
  readonly ref?: { readonly name?: string }
  readonly template?: Template
  readonly emptyDisk?: object
}

/** All that differs between interfaces and volumes. */
export interface Attachment {
  readonly kind: Kind<Child>
  /** The name of its list, in both `spec` and `status`. */
  readonly list: 'networkInterfaces' | 'volumes'
  /** Where a child's spec names the Machine. */
  readonly claim: 'machineRef' | 'claimRef'
  /** What a bound entry copies from its child's status. */
  readonly addresses: readonly ('ips' | 'virtualIP')[]
  readonly noun: string
  readonly reason: string
  declaredBy(machine: Machine): readonly Declared[]
}

export const INTERFACES: Attachment = {
  kind: NetworkInterface,
  list: 'networkInterfaces',
  claim: 'machineRef',
  addresses: ['ips', 'virtualIP'],
  noun: 'network interface',
  reason: 'FailedBindingNetworkInterfaces',
  declaredBy: ({ spec }) =>
    (spec?.networkInterfaces ?? []).map(({ name, networkInterfaceRef, ephemeral }) => ({
      name,
      ref: networkInterfaceRef,
      template: ephemeral?.networkInterfaceTemplate,
    })),
}

export const VOLUMES: Attachment = {
  kind: Volume,
  list: 'volumes',
  claim: 'claimRef',
  addresses: [],
  noun: 'volume',
  reason: 'FailedBindingVolumes',
  declaredBy: ({ spec }) =>
    (spec?.volumes ?? []).map(({ name, volumeRef, ephemeral, emptyDisk }) => ({
      name,
      ref: volumeRef,
      template: ephemeral?.volumeTemplate,
      emptyDisk,
    })),
}
