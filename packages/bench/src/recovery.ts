// How long the command takes, with its default timings, to follow a change that is made just as a fault strikes.
import assert from 'node:assert/strict'
import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { crds, loadManifests } from '@purekube/adapter'
import { EndpointSlice, endpointSlices, Machine } from '@purekube/core/endpoint-slices'
import { eventually, startApiServer } from '@purekube/testkit'
import { median } from './statistics.js'

const RUNS = 3
const namespace = 'clusters-demo'
const inRepository = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url))

const server = await startApiServer({ crds: crds(endpointSlices) })
const replicas: ChildProcess[] = []

/** Both ends of each connection through the relay. */
const sockets: Socket[] = []
const relay = createServer((client) => {
  const upstream = connect(Number(new URL(server.url).port), '127.0.0.1')
  for (const socket of [client, upstream]) sockets.push(socket.on('error', () => undefined))
  client.pipe(upstream).pipe(client)
})
await once(relay.listen(0, '127.0.0.1'), 'listening')
const kubeconfig = `${server.kubeconfig}.relayed`
const relayUrl = `https://127.0.0.1:${(relay.address() as AddressInfo).port}`
writeFileSync(kubeconfig, readFileSync(server.kubeconfig, 'utf8').replace(server.url, relayUrl))

async function startReplica(lease: string, awaited: string): Promise<ChildProcess> {
  const flags = ['--kubeconfig', kubeconfig, '--leader-elect', '--leader-election-id', lease]
  const child = spawn(
    process.execPath,
    [inRepository('packages/cli/dist/bin.js'), 'run', 'endpoint-slices', ...flags],
    { env: {} },
  )
  replicas.push(child)
  let log = ''
  child.stderr.on('data', (chunk) => (log += String(chunk)))
  await eventually(() => assert(log.includes(awaited) && log.includes('caches synced'), log))
  return child
}

let changes = 0

async function changeLands(): Promise<void> {
  const address = `10.200.${++changes}.1`
  const machine = { ...Machine, metadata: { namespace, name: 'demo-workers-5hq7d' } }
  await server.patchStatus(machine, { status: { addresses: [{ type: 'InternalIP', address }] } })
  const landed = async (): Promise<void> =>
    assert(JSON.stringify(await server.list(EndpointSlice, { namespace })).includes(address))
  await eventually(landed, { timeoutSeconds: 120 })
}

async function secondsToRecover(strike: (leader: ChildProcess) => unknown): Promise<number> {
  const lease = `recovery-${changes}`
  const leader = await startReplica(lease, 'acquired the lease')
  await startReplica(lease, 'standing by')
  await changeLands()
  // Varies where the fault falls between two looks at the lease. The watches are still young, the worst for silence.
  await sleep(Math.random() * 2000)
  const started = performance.now()
  await strike(leader)
  await changeLands()
  const seconds = (performance.now() - started) / 1000
  for (const replica of replicas.splice(0)) replica.kill('SIGKILL')
  return seconds
}

const ending = (signal: NodeJS.Signals) => (leader: ChildProcess) => {
  leader.kill(signal)
  return once(leader, 'exit')
}

const FAULTS = [
  { fault: 'SIGTERM to the leader', strike: ending('SIGTERM') },
  { fault: 'SIGKILL to the leader', strike: ending('SIGKILL') },
  {
    fault: 'every connection goes silent',
    strike: () => sockets.forEach((socket) => socket.unpipe()),
  },
]

try {
  await server.load(await loadManifests([inRepository('examples/samples/endpoint-slices.yaml')]))
  for (const { fault, strike } of FAULTS) {
    const runs: number[] = []
    while (runs.length < RUNS) runs.push(await secondsToRecover(strike))
    const worst = Math.max(...runs)
    console.log(`${fault}: median ${median(runs).toFixed(1)} s, worst of ${RUNS} ${worst.toFixed(1)} s`)
  }
} finally {
  for (const replica of replicas) replica.kill('SIGKILL')
  for (const socket of sockets) socket.destroy()
  relay.close()
  await server.stop()
}
