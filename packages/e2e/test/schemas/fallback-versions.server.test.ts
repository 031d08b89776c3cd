import { afterAll, expect, test } from '@jest/globals'
import { crds, loadKubeConfig, plan, replay } from '@purekube/adapter'
import * as k from '@purekube/core'
import { EndpointSlice, endpointSlices, perMachine } from '@purekube/core/endpoint-slices'
import { eventually, reconcileOnce, simulate, startApiServer } from '@purekube/testkit'
import { startController } from '@purekube/e2e/cluster'
import { directory } from '@purekube/e2e/loopback'
import { cluster, endpoint, machine, named, on, vm } from '../controllers/endpoint-slices/fixtures.js'
import { FITTING, gadget, gadgetCrd, gadgetKind, labeller, UNFIT } from './gadgets.js'

const server = await startApiServer()
afterAll(() => server.stop())
const clusters = { main: await loadKubeConfig({ file: server.kubeconfigFor('controller') }) }

const V1BETA2 = { apiVersion: 'cluster.x-k8s.io/v1beta2' }
const objects = cluster({ machine: machine(V1BETA2) })
const created = [
  { key: 'ns/m', actions: [{ type: 'create', object: { endpoints: [endpoint('10.0.0.5')] } }] },
]

test('endpoint-slices plans and runs where only v1beta2 is served', async () => {
  const renamed = (crd: k.Manifest) => JSON.parse(JSON.stringify(crd).replace('"v1beta1"', '"v1beta2"'))
  await server.installCrds(
    crds(endpointSlices).map((crd) => (crd.metadata.name.startsWith('machines.') ? renamed(crd) : crd)),
  )
  await server.load(objects)
  const warnings: string[] = []
  expect(await plan(endpointSlices, { clusters, onWarning: (one) => warnings.push(one) })).toMatchObject(
    created,
  )
  const { logs, stop } = await startController(server, endpointSlices)
  await eventually(async () =>
    expect(await server.list(EndpointSlice, { namespace: 'ns' })).toMatchObject([
      { endpoints: [endpoint('10.0.0.5')] },
    ]),
  )
  await stop()
  expect([...warnings, ...logs.filter(({ level }) => level === 'warn' || level === 'error')]).toEqual([])
})

test('v1beta2 manifests are planned and simulated, also beside v1beta1', async () => {
  const warnings: string[] = []
  expect(await plan(endpointSlices, { objects, onWarning: (one) => warnings.push(one) })).toMatchObject(
    created,
  )
  expect(warnings).toEqual([])
  expect(reconcileOnce(perMachine, 'ns/m', { objects }).actions).not.toEqual([])
  const outcome = async (given: k.Manifest[]) =>
    (await simulate(endpointSlices, { objects: given })).objects
      .filter(({ kind }) => kind === 'Machine' || kind === 'EndpointSlice')
      .map(({ apiVersion, metadata }) => `${apiVersion.split('/')[1]} ${metadata.name}`)
  expect(await outcome(objects)).toEqual(['v1beta2 m', 'v1 lb-m-ipv4'])
  const mixed = [...objects, machine(named('n'), on('vm-n')), vm(named('vm-n'))]
  expect(await outcome(mixed)).toEqual(['v1beta1 m', 'v1beta1 n', 'v1 lb-m-ipv4', 'v1 lb-n-ipv4'])
})

test('writes, fresh reads and owner references follow when the first version goes away', async () => {
  const Gadget = gadgetKind('a.io', { fallbackVersions: ['v2', 'v3'] })
  const parent = k.controller({
    name: 'parent',
    for: Gadget,
    uses: () => [k.manages(Gadget)],
    *observe({ namespace, name }) {
      const owner = name.endsWith('-child')
        ? null
        : yield* k.get(Gadget, { namespace, name }, { fresh: true })
      return { owner, child: yield* k.get(Gadget, { namespace, name: `${name}-child` }) }
    },
    reconcile({ owner, child }) {
      if (owner === null) return child ? [k.remove(Gadget, child)] : []
      const { namespace, name } = owner.metadata
      const ownerReferences = [k.controllerReference(Gadget, owner)]
      return k.ensure(Gadget, child, { metadata: { namespace, name: `${name}-child`, ownerReferences } })
    },
  })
  const childOf = (name: string) => server.get(gadget('a.io/v3', `${name}-child`))
  const ownedAs = (name: string, apiVersion: string) =>
    eventually(async () =>
      expect((await childOf(name))?.metadata.ownerReferences).toMatchObject([{ apiVersion }]),
    )
  await server.installCrds([gadgetCrd('a.io', { v3: FITTING, v1: FITTING })])
  await server.create(gadget('a.io/v3', 'old'))
  const journal = `${directory}/fallback.jsonl`
  const { logs, stop } = await startController(server, parent, { journal, watchTimeoutSeconds: 1 })
  await ownedAs('old', 'a.io/v1')
  const { uid } = (await childOf('old'))!.metadata

  await server.patch(gadgetCrd('a.io', {}), { spec: gadgetCrd('a.io', { v3: FITTING, v1: null }).spec })
  await ownedAs('old', 'a.io/v3')
  expect((await childOf('old'))?.metadata.uid).toBe(uid)
  await server.create(gadget('a.io/v3', 'new'))
  await ownedAs('new', 'a.io/v3')
  await server.delete(gadget('a.io/v3', 'new'))
  await eventually(async () => expect(await childOf('new')).toBeNull())
  await stop()
  expect(logs.filter(({ level }) => level === 'warn' || level === 'error')).toEqual([])
  expect((await replay(journal, parent)).differences).toEqual([])
})

test('the served version is the one that is compared, and a kind without the option does not follow', async () => {
  await server.installCrds([gadgetCrd('b.io', { v2: UNFIT })])
  const following = labeller('following', gadgetKind('b.io', { fallbackVersions: ['v2'] }), 'fatal')
  await expect(plan(following, { clusters })).rejects.toThrow(
    'b.io/v2 Gadget, and writes nothing: spec.size is missing',
  )
  await expect(plan([following, labeller('fixed', gadgetKind('b.io'))], { clusters })).rejects.toThrow(
    'does not serve it as b.io/v1;',
  )
  await expect(
    plan(labeller('lost', gadgetKind('c.io', { fallbackVersions: ['v2'] })), { clusters }),
  ).rejects.toThrow('does not serve it as c.io/v1 or c.io/v2;')
})

test.each([['v2'], [['a.io/v2']]])('fallbackVersions: %j is refused', (fallbackVersions) => {
  expect(() => gadgetKind('a.io', { fallbackVersions: fallbackVersions as never })).toThrow(
    'a list of versions without the group',
  )
})
