import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals'
import { Cluster, Inventory, KKCluster, KKMachine, Machine, providerId } from '@purekube/core/provider-id'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import type { Manifest } from '@purekube/core'
import { describeWithCrds, loadSample, spawnCli, startController, writesBy } from '@purekube/e2e/cluster'
import { recordHistory } from './history.js'
import { clusterOf, describeState, factsAmong, FINALIZER, GATE, inventoryOf, machineOf } from './support.js'
import { PASSWORD, withCredentials } from './support.js'

const KINDS = [Inventory, Cluster, KKCluster, Machine, KKMachine]

const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, i) => `${prefix}${i}`)

const workers = (namespace: string, names: string[]) =>
  names.flatMap((name) => machineOf({ namespace, name }))

function fleet(namespace: string, hosts: number, machines: number, installed = true) {
  const inventory = { namespace, name: 'hosts' }
  return [
    inventoryOf(
      Object.fromEntries(numbered('h', hosts).map((host) => [host, { roles: ['worker'] }])),
      inventory,
    ),
    ...clusterOf({ namespace, inventory, installed }),
    ...workers(namespace, numbered('m', machines)),
  ]
}

/** Each host is carried by the ready machine that it names, and the other machines have only the finalizer. */
function isFullyBound(objects: Manifest[]) {
  const { mapping, members } = factsAmong(objects)
  return (
    Object.entries(mapping).every(([host, { machine }]) =>
      members.some((one) => one.name === machine && one.carries === host),
    ) &&
    members.every(({ ready, carries }) => ready === (carries !== undefined)) &&
    members.every(
      ({ object: { metadata } }) => metadata.finalizers?.includes(FINALIZER) && !metadata.deletionTimestamp,
    )
  )
}

describeWithCrds(
  'provider-id',
  providerId,
)(({ load }) => {
  let server: RealApiServer
  const cleanUps: (() => unknown)[] = []

  const stored = async (namespace: string) =>
    (await Promise.all(KINDS.map((kind) => server.list(kind, { namespace })))).flat()
  const bound = (namespace: string) =>
    eventually(async () => expect(isFullyBound(await stored(namespace))).toBe(true))
  const start = async (options?: Parameters<typeof startController>[2]) => {
    const running = await startController(server, providerId, options)
    cleanUps.push(running.stop)
    await running.ready
    return running
  }

  beforeAll(async () => {
    server = await startApiServer({ crds: await load(), audit: true })
  })
  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp()
  })
  afterAll(() => server?.stop())

  test('the sample converges without a write to the bound machine, or a word of the credentials', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'purekube-journal-'))
    cleanUps.push(() => rm(folder, { recursive: true }))
    const journal = join(folder, 'journal.jsonl')
    await server.load(withCredentials(await loadSample('provider-id')))
    const { logs, stop } = await start({ journal })
    await bound('default')
    await stop()
    expect(describeState(await stored('default'))).toEqual([
      'node1:edge-cp-h2m8d node2:edge-md-0-b7xkq node3:edge-md-0-r5tnp',
      'edge-cp-h2m8d=node1 edge-md-0-b7xkq=node2 edge-md-0-r5tnp=node3',
    ])
    expect((await writesBy(server)).map(({ name }) => name)).not.toContain('edge-md-0-b7xkq')
    expect(JSON.stringify(await server.list(Inventory))).toContain(PASSWORD)
    for (const output of [JSON.stringify(logs), await readFile(journal, 'utf8')]) {
      expect(output).toContain('provider-id')
      expect(output).not.toContain(PASSWORD)
    }
  })

  test('nothing is written after a restart', async () => {
    const sampleWrites = async () =>
      (await writesBy(server)).filter(({ namespace }) => namespace === 'default')
    const earlier = await sampleWrites()
    const { stop } = await start()
    // Once a later cluster has been served, the sample has had its turn.
    await server.load(fleet('probe', 1, 1))
    await bound('probe')
    await stop()
    expect(await sampleWrites()).toEqual(earlier)
  })

  test('25 machines whose gate opens change the Inventory once, in at most 250 write requests', async () => {
    const namespace = 'gate'
    const objects = await server.load(fleet(namespace, 25, 25, false))
    const history = await recordHistory(server, namespace, [Inventory])
    cleanUps.push(history.close)
    const { stop } = await start()
    await server.patchStatus(
      objects.find(({ kind }) => kind === KKCluster.kind)!,
      { status: { conditions: [GATE] } },
    )
    await bound(namespace)
    await stop()
    await eventually(async () =>
      expect(history.latest()).toEqual(await server.list(Inventory, { namespace })),
    )
    expect(history.events).toHaveLength(1)
    const writes = (await writesBy(server)).filter((one) => one.namespace === namespace)
    expect(writes.length).toBeGreaterThan(3 * 25)
    expect(writes.length).toBeLessThanOrEqual(10 * 25)
  })

  test('40 machines that race for 30 hosts never share one and leak none, however often the process is killed', async () => {
    const namespace = 'race'
    await server.load(fleet(namespace, 30, 40))
    const history = await recordHistory(server, namespace, KINDS)
    cleanUps.push(history.close)

    /** Kills the process as soon as it has made some changes, and says whether that left work undone. */
    async function runAndKill(changes: number) {
      const goal = history.events.length + changes
      const { kill, exited } = spawnCli([
        'run',
        'provider-id',
        '--kubeconfig',
        server.kubeconfigFor('controller'),
      ])
      cleanUps.push(kill)
      await Promise.race([
        exited,
        history.until(() => history.events.length >= goal || isFullyBound(history.latest())),
      ])
      expect(await kill('SIGKILL')).toMatchObject({ status: null })
      return !isFullyBound(await stored(namespace))
    }

    async function replaceTenMachines(wave: number) {
      const leaving = factsAmong(await stored(namespace)).members.filter(({ carries }) => carries)
      for (const { object } of leaving.slice(0, 10)) await server.delete(object as unknown as Manifest)
      await server.load(workers(namespace, numbered(`wave${wave}-`, 10)))
      await history.until(() => factsAmong(history.latest()).members.length === 50)
    }

    let interruptions = 0
    for (let wave = 0; wave < 2 || interruptions < 4; wave++) {
      if (wave > 0) await replaceTenMachines(wave)
      while (await runAndKill(interruptions === 0 ? 1 : 25)) interruptions++
      await history.until(() => isFullyBound(history.latest()))
    }

    for (const { members, mapping } of history.states().map(factsAmong)) {
      const carriers = members.filter(({ carries }) => carries)
      const owners = Object.values(mapping).flatMap(({ machine }) => machine ?? [])
      expect(new Set(carriers.map(({ carries }) => carries)).size).toBe(carriers.length)
      expect(new Set(owners).size).toBe(owners.length)
      expect(carriers.filter(({ name, carries }) => mapping[carries!]?.machine !== name)).toEqual([])
      expect(members.filter(({ ready, carries }) => ready && !carries)).toEqual([])
    }
    const { members } = factsAmong(await stored(namespace))
    expect([members.length, members.filter(({ ready }) => ready).length]).toEqual([40, 30])
  }, 300_000)
})
