import type { V1EndpointSlice, V1ObjectMeta, V1Service } from '@kubernetes/client-node'

export interface Machine {
  metadata: V1ObjectMeta
  spec: { infrastructureRef: { name: string } }
  status?: { phase?: string; addresses?: { type: string; address: string }[] }
}

export interface VirtualMachine {
  metadata: V1ObjectMeta
}

/** The slices that purekube writes for the benchmark's input. The peers take no care over any other. */
export function slicesOf(service: V1Service, machine: Machine, vm: VirtualMachine): V1EndpointSlice[] {
  const ready = machine.status?.phase === 'Running'
  const { name = '', uid = '' } = vm.metadata
  const owner = {
    apiVersion: 'kubevirt.io/v1',
    kind: 'VirtualMachine',
    name,
    uid,
    controller: true,
    blockOwnerDeletion: true,
  }
  return (service.spec?.ipFamilies ?? []).map((family) => {
    const found = machine.status?.addresses?.find(
      ({ address }) => address.includes(':') === (family === 'IPv6'),
    )
    return {
      apiVersion: 'discovery.k8s.io/v1',
      kind: 'EndpointSlice',
      metadata: {
        name: `${service.metadata?.name}-${machine.metadata.name}-${family.toLowerCase()}`,
        labels: {
          'kubernetes.io/service-name': service.metadata?.name ?? '',
          'endpointslice.kubernetes.io/managed-by': 'control-plane-operator.hypershift.openshift.io',
        },
        ownerReferences: [owner],
      },
      addressType: family,
      endpoints: found
        ? [{ addresses: [found.address], conditions: { ready, serving: ready, terminating: false } }]
        : [],
      ports: service.spec?.ports?.map(({ name, protocol, targetPort }) => ({
        name,
        protocol,
        port: Number(targetPort),
      })),
    }
  })
}
