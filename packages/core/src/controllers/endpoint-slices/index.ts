import { group, type Group } from '../../index.js'
import { perMachine } from './per-machine.js'
import { perSlice } from './per-slice.js'

export type { Family } from './addresses.js'
export { EndpointSlice, HostedControlPlane, Machine, Service, VirtualMachine } from './kinds.js'
export { perMachine, type MachineObserved, type WantedSlice } from './per-machine.js'
export { perSlice, type SliceObserved } from './per-slice.js'
export type { EndpointSlicesSettings } from './settings.js'

/** Keeps one EndpointSlice for each Service, Machine and IP family of a hosted cluster that runs on KubeVirt. */
export const endpointSlices: Group = group('endpoint-slices', [perMachine, perSlice])
