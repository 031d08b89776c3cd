import { controllerReference, get, isTerminating, type Desired, type Observation } from '../../index.js'
import { addressOf, type Family } from './addresses.js'
import { VirtualMachine, type EndpointSlice, type Machine, type Service } from './kinds.js'
import { MANAGED_BY_LABEL, MANAGER, SERVICE_LABEL } from './labels.js'

const FAMILIES: readonly Family[] = ['IPv4', 'IPv6']
const LONGEST_NAME = 253

type Port = { readonly name: string; readonly protocol: string; readonly port: number }

export const sliceName = (service: Service, machineName: string, family: Family): string =>
  `${service.metadata.name}-${machineName}-${family.toLowerCase()}`

/** The families in which a Service wants a slice for a Machine, provided that the Machine has a VM. */
export function wantedFamilies(service: Service, machineName: string): Family[] {
  const { selector = {}, ipFamilies = [] } = service.spec
  if (Object.keys(selector).length > 0 || portsOf(service).length === 0) return []
  return FAMILIES.filter(
    (family) => ipFamilies.includes(family) && sliceName(service, machineName, family).length <= LONGEST_NAME,
  )
}

/** The inverse of `sliceName`. It is `undefined` for a name that the Service wants for no Machine. */
export function machineNameFor(service: Service, name: string): string | undefined {
  const machineName = name.slice(service.metadata.name.length + 1, -'-ipv4'.length)
  const fits = (family: Family): boolean => sliceName(service, machineName, family) === name
  return wantedFamilies(service, machineName).some(fits) ? machineName : undefined
}

/** Whether a slice is labelled for another manager or another Service. */
export function isTaken({ metadata: { labels = {} } }: EndpointSlice, service: Service): boolean {
  const differs = (label: string, value: string): boolean => Boolean(labels[label]) && labels[label] !== value
  return differs(MANAGED_BY_LABEL, MANAGER) || differs(SERVICE_LABEL, service.metadata.name)
}

/** A Machine's VM. One that is being deleted counts as absent, since a new slice would delay its deletion. */
export function* vmOf(machine: Machine, infraNamespace: string): Observation<VirtualMachine | null> {
  const name = machine.spec?.infrastructureRef.name
  const vm = name ? yield* get(VirtualMachine, { namespace: infraNamespace, name }) : null
  return vm && !isTerminating(vm) ? vm : null
}

function portsOf(service: Service): Port[] {
  const ports: Port[] = []
  for (const { name, protocol, port, targetPort } of service.spec.ports ?? []) {
    // The API server defaults `targetPort` to `port`. A named port is left out: there is no Pod to resolve it.
    const target = targetPort || port
    if (typeof target === 'number' && target > 0) ports.push({ name, protocol, port: target })
  }
  return ports
}

export function desiredSlice(
  service: Service,
  machine: Machine,
  vm: VirtualMachine,
  family: Family,
): Desired<EndpointSlice> {
  const address = addressOf(machine, family)
  const ready = machine.status?.phase === 'Running'
  return {
    metadata: {
      name: sliceName(service, machine.metadata.name, family),
      namespace: service.metadata.namespace,
      labels: { [SERVICE_LABEL]: service.metadata.name, [MANAGED_BY_LABEL]: MANAGER },
      ownerReferences: [controllerReference(VirtualMachine, vm)],
    },
    addressType: family,
    endpoints:
      address === undefined
        ? []
        : [{ addresses: [address], conditions: { ready, serving: ready, terminating: false } }],
    ports: portsOf(service),
  }
}
