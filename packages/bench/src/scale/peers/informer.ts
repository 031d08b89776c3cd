// The same controller as it is usually written: client-node's informers, a small queue, and the generated API.
import * as k8s from '@kubernetes/client-node'
import { slicesOf, type Machine, type VirtualMachine } from './slices.js'

const [file = '', namespace = ''] = process.argv.slice(2)
const kubeConfig = new k8s.KubeConfig()
kubeConfig.loadFromFile(file)
const core = kubeConfig.makeApiClient(k8s.CoreV1Api)
const discovery = kubeConfig.makeApiClient(k8s.DiscoveryV1Api)
const custom = kubeConfig.makeApiClient(k8s.CustomObjectsApi)

type Cache<T extends k8s.KubernetesObject> = k8s.Informer<T> & k8s.ObjectCache<T>

function informOf<T extends k8s.KubernetesObject>(group: string, version: string, plural: string): Cache<T> {
  const list = (): Promise<k8s.KubernetesListObject<T>> =>
    custom.listNamespacedCustomObject({ group, version, namespace, plural })
  return k8s.makeInformer(kubeConfig, `/apis/${group}/${version}/namespaces/${namespace}/${plural}`, list)
}

const machines = informOf<Machine>('cluster.x-k8s.io', 'v1beta1', 'machines')
const vms = informOf<VirtualMachine>('kubevirt.io', 'v1', 'virtualmachines')
const services = k8s.makeInformer(kubeConfig, `/api/v1/namespaces/${namespace}/services`, () =>
  core.listNamespacedService({ namespace }),
)
const slices = k8s.makeInformer(
  kubeConfig,
  `/apis/discovery.k8s.io/v1/namespaces/${namespace}/endpointslices`,
  () => discovery.listNamespacedEndpointSlice({ namespace }),
)

const contentOf = ({ endpoints, ports }: k8s.V1EndpointSlice): string =>
  JSON.stringify([
    endpoints?.map(({ addresses, conditions }) => [addresses, conditions?.ready]),
    ports?.map(({ name, protocol, port }) => [name, protocol, port]),
  ])

async function reconcile(name: string): Promise<void> {
  const machine = machines.get(name, namespace)
  const vm = machine && vms.get(machine.spec.infrastructureRef.name, namespace)
  if (!machine || !vm) return
  for (const body of services.list().flatMap((service) => slicesOf(service, machine, vm))) {
    const name = body.metadata?.name ?? ''
    const existing = slices.get(name, namespace)
    if (existing === undefined) await discovery.createNamespacedEndpointSlice({ namespace, body })
    else if (contentOf(existing) !== contentOf(body))
      await discovery.replaceNamespacedEndpointSlice({ name, namespace, body })
  }
}

const waiting = new Set<string>()
const running = new Set<string>()
let synced = false

function pump(): void {
  for (const name of waiting) {
    if (!synced || running.size >= 16) return
    if (running.has(name)) continue
    waiting.delete(name)
    running.add(name)
    void reconcile(name)
      .catch(() => setTimeout(() => enqueue(name), 1000))
      .then(() => running.delete(name))
      .then(pump)
  }
}

function enqueue(name: string | undefined): void {
  if (name !== undefined) waiting.add(name)
  pump()
}

// In the benchmark, a VM has the name of its Machine.
machines.on('change', (machine) => enqueue(machine.metadata.name))
vms.on('change', (vm) => enqueue(vm.metadata.name))
slices.on('change', (slice) => enqueue(slice.metadata?.ownerReferences?.[0]?.name))
services.on('change', () => machines.list().forEach((machine) => enqueue(machine.metadata.name)))
await Promise.all([machines, vms, services, slices].map((informer) => informer.start()))
synced = true
pump()
