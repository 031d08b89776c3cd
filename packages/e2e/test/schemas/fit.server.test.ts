import { afterAll, afterEach, expect, test } from '@jest/globals'
import { crds, loadKubeConfig, loadManifests, plan, type Runnables } from '@purekube/adapter'
import * as k from '@purekube/core'
import { endpointSlices } from '@purekube/core/endpoint-slices'
import { machineApi } from '@purekube/core/machine-api'
import { machineAttachments } from '@purekube/core/machine-attachments'
import { onboarding } from '@purekube/core/onboarding'
import { providerId } from '@purekube/core/provider-id'
import { eventually, startApiServer } from '@purekube/testkit'
import * as t from 'io-ts'
import { describeWithReleasedCrds, repository, spawnCli, startController } from '@purekube/e2e/cluster'
import { mockServer } from '@purekube/e2e/loopback'
import { credentials } from '@purekube/e2e/ringer'
import { sites } from '../../../../examples/site-operator/operator.js'
import { FITTING, gadget, gadgetCrd, gadgetKind, labeller, UNFIT } from './gadgets.js'

const server = await startApiServer()
afterAll(() => server.stop())
const clusters = { main: await loadKubeConfig({ file: server.kubeconfigFor('controller') }) }

const runs: Awaited<ReturnType<typeof startController>>[] = []
afterEach(() => Promise.all(runs.splice(0).map((one) => one.stop())))

async function start(controllers: Runnables, options?: Parameters<typeof startController>[2]) {
  const running = await startController(server, controllers, options)
  runs.push(running)
  const said = (msg: string) => running.logs.filter((line) => line.msg === msg)
  return { ...running, said, says: (msg: string) => eventually(() => expect(said(msg)).not.toEqual([])) }
}

const labelsOf = async (object: k.Manifest) => (await server.get(object))?.metadata.labels

async function warningsOf(controllers: Runnables, config?: Record<string, unknown>) {
  const warnings: string[] = []
  await plan(controllers, { clusters, config, onWarning: (message) => warnings.push(message) })
  return warnings
}

test('a fatal mismatch holds the whole group until it is mended, and others go on', async () => {
  const [Gadget, object] = [gadgetKind('a.io'), gadget('a.io/v1')]
  const Bare = k.kind({ apiVersion: 'a.io/v1', kind: 'Gadget', plural: 'gadgets', scope: 'Namespaced' })
  const strict = k.group('strict', [labeller('first', Gadget, 'fatal'), labeller('second', Bare)])
  const lax = labeller('lax', Gadget)
  const { said, says, ready } = await start([strict, lax])
  let isReady = false
  void ready.then(() => (isReady = true))
  await says('not working')
  await server.installCrds([gadgetCrd('a.io', { v1: UNFIT })])
  await server.create(object)
  const fatal = 'strict does not fit the schema of a.io/v1 Gadget, and writes nothing: spec.size is missing'
  const warning = 'lax does not fit the schema of a.io/v1 Gadget: spec.size is missing'
  await eventually(() =>
    expect(
      said('a schema does not fit')
        .map(({ level, error }) => `${level} ${error}`)
        .sort(),
    ).toEqual([`error ${fatal}`, `warn ${warning}`]),
  )
  expect(await warningsOf(lax)).toEqual([warning])
  await expect(warningsOf(strict)).rejects.toThrow(fatal)
  await eventually(async () => expect(await labelsOf(object)).toEqual({ lax: 'yes' }))
  expect(isReady).toBe(false)

  await server.installCrds([gadgetCrd('a.io', { v1: FITTING })])
  await ready
  await eventually(async () =>
    expect(await labelsOf(object)).toEqual({ lax: 'yes', first: 'yes', second: 'yes' }),
  )
  expect(said('a schema fits again')).toMatchObject([{ controller: 'strict' }])
})

test('a standby looks again when it comes to lead', async () => {
  const strict = labeller('strict', gadgetKind('b.io'), 'fatal')
  await server.installCrds([gadgetCrd('b.io', { v1: FITTING })])
  const leaderElection = { name: 'b', retrySeconds: 0.1 }
  const leader = await start(labeller('other', gadgetKind('b.io')), { leaderElection })
  await server.create(gadget('b.io/v1'))
  await leader.says('wrote')
  const standby = await start(strict, { leaderElection })
  await standby.ready
  await server.installCrds([gadgetCrd('b.io', { v1: UNFIT })])
  await eventually(() => expect(warningsOf(strict)).rejects.toThrow('spec.size is missing'))
  await leader.stop()
  await standby.says('a schema does not fit')
  expect(await labelsOf(gadget('b.io/v1'))).toEqual({ other: 'yes' })
})

test('a kind is compared in the cluster that it lives in, and a built-in one too', async () => {
  const codec = k.struct({ dta: k.optional(k.stringMap), immutable: k.optional(t.string) })
  const Typo = k.kind({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    plural: 'configmaps',
    scope: 'Namespaced',
    cluster: 'far',
    codec,
  })
  const silent = await mockServer((response) => response.writeHead(404).end(), 'http')
  const options = {
    clusters: { main: credentials(silent.cluster.server), far: clusters.main },
    namespaces: ['default'],
  }
  const { said, says } = await start(labeller('typo', Typo), options)
  await says('a schema does not fit')
  expect(said('a schema does not fit')[0]?.error).toMatch(
    /: dta is missing; immutable is true or false, not a string$/,
  )
  expect(silent.requests).toEqual([])
})

type CrdSpec = { group: string; versions: { name: string }[]; names: { kind: string } }

/** Replaces CRDs whole, and waits until their old schemas are no longer published. */
async function reinstall(set: k.Manifest[]) {
  for (const crd of set) await server.delete(crd)
  for (const crd of set) await eventually(async () => expect(await server.get(crd)).toBeNull())
  await eventually(async () => {
    for (const { group, versions, names } of set.map(({ spec }) => spec as unknown as CrdSpec)) {
      const { body } = await server.request('GET', `/openapi/v3/apis/${group}/${versions.at(-1)?.name}`)
      expect(JSON.stringify(body ?? '').includes(`"kind":"${names.kind}"`)).toBe(false)
    }
  })
  await server.installCrds(set)
}

const ALL: [string, k.Runnable, Record<string, unknown>?][] = [
  ['endpoint-slices', endpointSlices],
  ['machine-api', machineApi, { 'machine-api': { imagesFile: `${repository}/examples/config/images.json` } }],
  ['machine-attachments', machineAttachments],
  ['onboarding', onboarding],
  ['provider-id', providerId],
]

test('every controller fits its derived CRDs', async () => {
  const all = [...ALL.map(([, one]) => one), sites]
  const config = Object.assign({}, ...ALL.map(([, , settings]) => settings))
  await reinstall(crds(all, { config }))
  expect(await warningsOf(all, config)).toEqual([])
})

const upstream = process.env.PUREKUBE_UPSTREAM_CRDS
const testUpstream = upstream ? test : test.skip

testUpstream.each(ALL.map(([name, one, config]) => ({ name, one, config })))(
  '$name fits its upstream CRDs',
  async ({ name, one, config }) => {
    const set = await loadManifests([`${upstream}/${name}`])
    await reinstall(set)
    expect(await warningsOf(one, config)).toEqual([])
  },
)

describeWithReleasedCrds((load) => {
  test.each([
    ['provider-id', 'kubekey.kubesphere.io_inventories.yaml', 'status.hostMachineMapping is missing'],
    ['onboarding', 'kvm.cloud.sap_hypervisors.yaml', 'status.aggregates[] is an object, not a string'],
  ])('%s does not fit %s', async (name, file, field) => {
    await reinstall(await load(file))
    const one = name === 'onboarding' ? onboarding : providerId
    await expect(warningsOf(one)).rejects.toThrow(`and writes nothing: ${field}`)
  })

  test('the command then exits 1, and prints no plan', async () => {
    const { status, stdout, stderr } = await spawnCli([
      'plan',
      'provider-id',
      '--kubeconfig',
      server.kubeconfig,
    ]).exited
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
    expect(stderr).toContain('status.hostMachineMapping is missing')
  })
})
