// The least that the job can cost on Node's own HTTP: list the inputs, hold a watch on slices, and post them.
// Like purekube it reads over HTTP/2, writes over HTTP/1.1, and asks only for metadata where that is enough.
import { readFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { connect, type ClientHttp2Stream } from 'node:http2'
import { Agent, request } from 'node:https'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import type { V1EndpointSlice, V1Service } from '@kubernetes/client-node'
import { slicesOf, type Machine, type VirtualMachine } from './slices.js'

/** purekube's 16 keys have two writes each. */
const AT_ONCE = 32

interface KubeConfig {
  clusters: [{ cluster: { server: string; 'certificate-authority-data': string } }]
  users: [{ user: { token: string } }]
}

const [file = '', namespace = ''] = process.argv.slice(2)
const { clusters, users } = JSON.parse(readFileSync(file, 'utf8')) as KubeConfig
const [{ cluster }] = clusters
const { hostname, port } = new URL(cluster.server)
const ca = Buffer.from(cluster['certificate-authority-data'], 'base64')
const authorization = `Bearer ${users[0].user.token}`
const metadataAs = (kind: string): string => `application/json;as=${kind};g=meta.k8s.io;v=v1`

const session = connect(cluster.server, { ca })
const get = (path: string, accept = 'application/json'): ClientHttp2Stream =>
  session.request({ ':path': path, authorization, accept })

// Node would work out the pool's name, certificate and all, for each request.
const agent = Object.assign(new Agent({ keepAlive: true, ca }), { getName: () => 'pool' })
const headers = {
  authorization,
  accept: metadataAs('PartialObjectMetadata'),
  'content-type': 'application/json',
}

function post(path: string, body: object): Promise<void> {
  return new Promise((resolve, reject) => {
    const onReply = (reply: IncomingMessage): void => {
      if (reply.statusCode === 201) reply.on('end', resolve).resume()
      else void text(reply).then((refusal) => reject(new Error(refusal)))
    }
    request({ hostname, port, path, method: 'POST', agent, headers }, onReply)
      .on('error', reject)
      .end(JSON.stringify(body))
  })
}

async function list<T>(path: string, accept?: string): Promise<{ items: T[]; version: string }> {
  const items: T[] = []
  for (let token = ''; ;) {
    const body = await text(get(`${path}?limit=500&continue=${encodeURIComponent(token)}`, accept))
    const page = JSON.parse(body) as {
      items: T[] | null
      metadata: { resourceVersion: string; continue?: string }
    }
    items.push(...(page.items ?? []))
    token = page.metadata.continue ?? ''
    if (token === '') return { items, version: page.metadata.resourceVersion }
  }
}

const slicesPath = `/apis/discovery.k8s.io/v1/namespaces/${namespace}/endpointslices`
const [machines, vms, services, existing] = await Promise.all([
  list<Machine>(`/apis/cluster.x-k8s.io/v1beta1/namespaces/${namespace}/machines`),
  list<VirtualMachine>(
    `/apis/kubevirt.io/v1/namespaces/${namespace}/virtualmachines`,
    metadataAs('PartialObjectMetadataList'),
  ),
  list<V1Service>(`/api/v1/namespaces/${namespace}/services`),
  list<V1EndpointSlice>(slicesPath),
  list(`/apis/hypershift.openshift.io/v1beta1/namespaces/${namespace}/hostedcontrolplanes`),
])

const watch = get(`${slicesPath}?watch=true&resourceVersion=${existing.version}`)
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
  for (const slice of remaining) await post(slicesPath, slice)
}
await Promise.all(Array.from({ length: AT_ONCE }, lane))
