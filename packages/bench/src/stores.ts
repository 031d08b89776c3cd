// What the key-value example costs for some Stores in one namespace, and for many. The arguments are the two numbers.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import type { Runnables } from '@purekube/adapter'
import type { Manifest } from '@purekube/core'
import { startApiServer, type RealApiServer } from '@purekube/testkit'
import type { Usage } from './scale/probe.js'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

const OPERATOR = here('../../../examples/dist/kv-store/index.js')
const CHILDREN = ['secrets', 'configmaps', 'statefulsets', 'services', 'poddisruptionbudgets']
const STORE = { apiVersion: 'kv.example.com/v1', kind: 'Store' }
const PATIENCE = 600_000

interface Cost {
  readonly cpuSeconds: number
  readonly children: number
  readonly childWrites: number
  readonly statusWrites: number
}

const store = (namespace: string, number: number): Manifest => ({
  ...STORE,
  metadata: { namespace, name: `store-${number}` },
  spec: { image: 'kv:1', storage: '1Gi', replicas: 3, maxUnavailable: 1, config: { number: `${number}` } },
})

/** Runs the operator on new Stores, until each has a status and the process is idle. */
async function cpuSecondsFor(server: RealApiServer, namespace: string, count: number): Promise<number> {
  const command = [
    'run',
    OPERATOR,
    '--kubeconfig',
    server.kubeconfigFor('controller'),
    '--namespace',
    namespace,
  ]
  const operator = fork(here('../../cli/dist/bin.js'), [...command, '--webhook-port', '-1'], {
    execArgv: ['--import', new URL('scale/probe.js', import.meta.url).href],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  })
  let lastLog = ''
  operator.stderr?.on('data', (chunk: Buffer) => (lastLog = chunk.toString()))
  const fail = (): never => {
    throw new Error(`the operator ended by itself: ${lastLog}`)
  }
  operator.on('close', fail)
  const isDone = async (): Promise<boolean> =>
    (await server.list(STORE, { namespace })).filter(({ status }) => status).length === count
  try {
    let before = 0
    for (const end = performance.now() + PATIENCE; performance.now() < end; await sleep(1000)) {
      operator.send(false)
      const [{ cpuSeconds }] = (await once(operator, 'message')) as [Usage]
      if (cpuSeconds - before < 0.02 && (await isDone())) return cpuSeconds
      before = cpuSeconds
    }
    throw new Error(`the benchmark waited ten minutes in vain: ${lastLog}`)
  } finally {
    operator.off('close', fail).disconnect()
  }
}

async function measure(server: RealApiServer, count: number): Promise<Cost> {
  const namespace = `stores-${count}`
  await server.load(Array.from({ length: count }, (_, number) => store(namespace, number)))
  const cpuSeconds = await cpuSecondsFor(server, namespace, count)
  const writes = (await server.requests()).filter(
    (one) => one.user === 'controller' && one.namespace === namespace && !/get|list|watch/.test(one.verb),
  )
  const toChildren = writes.filter(({ resource = '' }) => CHILDREN.includes(resource))
  return {
    cpuSeconds,
    children: new Set(toChildren.map(({ resource, name }) => `${resource}/${name}`)).size,
    childWrites: toChildren.length,
    statusWrites: writes.filter(({ resource }) => resource === 'stores').length,
  }
}

const [few = 100, many = 1000] = process.argv.slice(2).map(Number)
if (!(Number.isInteger(few) && Number.isInteger(many) && few > 0 && many > few))
  throw new Error('Give two whole numbers of Stores, the smaller first')

const { kv } = (await import(OPERATOR)) as { kv: Runnables }
const server = await startApiServer({ audit: true, webhooks: true })
try {
  await server.serveWebhooks(kv)
  const [none, small, large] = [
    await measure(server, 0),
    await measure(server, few),
    await measure(server, many),
  ]
  const row = (figure: (cost: Cost) => number): Record<string, number> => ({
    [`${few} Stores`]: Number(figure(small).toFixed(2)),
    [`${many} Stores`]: Number(figure(large).toFixed(2)),
    ratio: Number((figure(large) / figure(small)).toFixed(2)),
  })
  console.table({
    'CPU seconds': row(({ cpuSeconds }) => cpuSeconds),
    'the same, less that of no Stores': row(({ cpuSeconds }) => cpuSeconds - none.cpuSeconds),
    children: row(({ children }) => children),
    'writes to children': row(({ childWrites }) => childWrites),
    'writes to a status': row(({ statusWrites }) => statusWrites),
  })
} finally {
  await server.stop()
}
