// The least that the job can cost: list the inputs, hold a watch on slices, and post them 16 at a time.
import type { IncomingMessage } from 'node:http'
import { Agent, request, type RequestOptions } from 'node:https'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { KubeConfig, type V1EndpointSlice, type V1Service } from '@kubernetes/client-node'
import { slicesOf, type Machine, type VirtualMachine } from './slices.js'

const [file = '', namespace = ''] = process.argv.slice(2)
const kubeConfig = new KubeConfig()
kubeConfig.loadFromFile(file)
const credentials: RequestOptions = {}
await kubeConfig.applyToHTTPSOptions(credentials)
const agent = new Agent({ keepAlive: true, ca: credentials.ca })
const headers = { ...(credentials.headers as object), 'content-type': 'application/json' }

function send(method: string, path: string, body?: object): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    request(`${kubeConfig.getCurrentCluster()?.server}${path}`, { method, agent, headers }, resolve)
      .on('error', reject)
      .end(body && JSON.stringify(body))
  })
}

async function list<T>(path: string): Promise<{ items: T[]; version: string }> {
  const items: T[] = []
  for (let token = ''; ;) {
    const body = await text(await send('GET', `${path}?limit=500&continue=${encodeURIComponent(token)}`))
    const page = JSON.parse(body) as { items: T[]; metadata: { resourceVersion: string; continue?: string } }
    items.push(...page.items)
    token = page.metadata.continue ?? ''
    if (token === '') return { items, version: page.metadata.resourceVersion }
  }
}

const slicesPath = `/apis/discovery.k8s.io/v1/namespaces/${namespace}/endpointslices`
const [machines, vms, services, existing] = await Promise.all([
  list<Machine>(`/apis/cluster.x-k8s.io/v1beta1/namespaces/${namespace}/machines`),
  list<VirtualMachine>(`/apis/kubevirt.io/v1/namespaces/${namespace}/virtualmachines`),
  list<V1Service>(`/api/v1/namespaces/${namespace}/services`),
  list<V1EndpointSlice>(slicesPath),
  list(`/apis/hypershift.openshift.io/v1beta1/namespaces/${namespace}/hostedcontrolplanes`),
])

const watch = await send('GET', `${slicesPath}?watch=true&resourceVersion=${existing.version}`)
createInterface({ input: watch }).on('line', (line) => void JSON.parse(line))

const vmByName = new Map(vms.items.map((vm) => [vm.metadata.name, vm]))

function* wanted(): Generator<V1EndpointSlice> {
  for (const machine of machines.items) {
    const vm = vmByName.get(machine.spec.infrastructureRef.name)
    for (const service of services.items) if (vm) yield* slicesOf(service, machine, vm)
  }
}

const remaining = wanted()
async function lane(): Promise<void> {
  for (const slice of remaining) {
    const reply = await send('POST', slicesPath, slice)
    const body = await text(reply)
    if (reply.statusCode !== 201) throw new Error(body)
  }
}
await Promise.all(Array.from({ length: 16 }, lane))
