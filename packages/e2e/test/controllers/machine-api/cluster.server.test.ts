import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from '@jest/globals'
import { applyMergePatch, formatKey, type JsonObject, type Manifest } from '@purekube/core'
import { eventually } from '@purekube/testkit'
import { spawnCli } from '@purekube/e2e/cluster'
import { describeWithEachCrdSet, finishedStatus, LONG_AGO, useCluster } from './server-support.js'
import {
  adhering,
  at,
  CA,
  conditionOf,
  conditionsOf,
  configObject,
  containersOf,
  converged,
  edited,
} from './support.js'
import { gatesFor, IMAGES, inputs, machine, machineSet, named, trustedCa, V, without } from './support.js'

interface Case {
  name: string
  config: object
  images: object
  inputs: readonly Manifest[]
  expected: readonly Manifest[]
}

const SPEC_HASH = 'operator.openshift.io/spec-hash'

/** Objects by name, without what the server, the workload controllers and the clock have added. */
function comparable(objects: readonly Manifest[]) {
  const assigned = {
    uid: null,
    resourceVersion: null,
    generation: null,
    creationTimestamp: null,
    managedFields: null,
  }
  const annotations = { [SPEC_HASH]: null, 'deprecated.daemonset.template.generation': null }
  const conditions = conditionsOf(objects).map(({ lastTransitionTime: _, ...rest }) => rest)
  const bare = (object: Manifest) =>
    applyMergePatch(object, {
      metadata: { ...assigned, annotations },
      status: object.kind === 'ClusterOperator' ? { conditions } : null,
    })
  return Object.fromEntries(
    objects.map((object) => [`${object.kind} ${formatKey(object.metadata)}`, bare(object)]),
  )
}

/** The server must store exactly what the pure function asks for. */
function ownCase(name: string, objects: Manifest[]): Case {
  const config = { releaseVersion: V, enablePprof: true }
  const expected = Object.values(comparable(converged(objects, config).slice(objects.length))) as Manifest[]
  return { name, config, images: IMAGES, inputs: objects, expected }
}

const OWN_CASES = [
  ownCase('AWS behind a proxy', [
    ...inputs({ proxy: { httpsProxy: 'http://proxy.example' } }),
    trustedCa({ a: 'b' }),
  ]),
  ownCase('bare metal', inputs({ platform: 'BareMetal', apiServer: adhering({ type: 'Old', old: {} }) })),
  ownCase('no platform', inputs({ platform: 'None' })),
]

/** What the original operator left on a real server, where PUREKUBE_GOLDEN has that. */
function goldenCases(): Case[] {
  if (!process.env.PUREKUBE_GOLDEN) return []
  const folder = join(process.env.PUREKUBE_GOLDEN, 'machine-api')
  const files = readdirSync(folder).filter((file) => file.endsWith('.json'))
  if (files.length === 0) throw new Error(`${folder} has no cases`)
  return files.map((file) => ({
    name: `golden ${file}`,
    ...JSON.parse(readFileSync(join(folder, file), 'utf8')),
  }))
}

/** As a running original has them: rolled out, and with its own annotation. */
function asLeftByOriginal(expected: readonly Manifest[]) {
  const conditions = conditionsOf(expected).map((one) => ({ ...one, lastTransitionTime: LONG_AGO }))
  return expected.map((object): Manifest => {
    if (object.kind === 'ClusterOperator')
      return { ...object, status: { ...at<JsonObject>(object, 'status'), conditions, extension: null } }
    const status = object.apiVersion === 'apps/v1' ? finishedStatus(object) : undefined
    return applyMergePatch(object, { metadata: { annotations: { [SPEC_HASH]: '00' } }, status }) as Manifest
  })
}

describeWithEachCrdSet(({ source, load }) => {
  const cluster = useCluster(load)
  const { server } = cluster
  const the = async (kind: string) => named(await cluster.written(), kind)!
  const condition = async (type: string) => conditionOf(await cluster.written(), type)

  const golden = source === 'upstream' ? goldenCases() : []
  if (source === 'upstream' && golden.length === 0)
    test.skip('the golden cases need PUREKUBE_GOLDEN', () => {})

  describe.each([...OWN_CASES, ...golden])('$name', (one) => {
    test('is installed exactly as expected', async () => {
      await server().load(one.inputs)
      await cluster.start(one.config, one.images)
      await cluster.rollOut()
      expect(comparable(await cluster.written())).toEqual(comparable(one.expected))
    })

    test('is taken over without a write', async () => {
      await server().load([...one.inputs, ...asLeftByOriginal(one.expected)])
      const objects = await cluster.written()
      const { plans } = await cluster.start(one.config, one.images)
      await eventually(() => expect(plans).not.toEqual([]))
      await cluster.stop()
      expect(plans.flat()).toEqual([])
      expect(await cluster.written()).toEqual(objects)
    })
  })

  test('purekube run refuses a missing images file with status 2', async () => {
    const config = join(cluster.folder(), 'config.json')
    writeFileSync(config, JSON.stringify({ 'machine-api': { imagesFile: 'missing.json' } }))
    const args = ['run', 'machine-api', '--config', config, '--kubeconfig', server().kubeconfig]
    expect(await spawnCli(args, { cwd: cluster.folder() }).exited).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('imagesFile: missing.json: cannot be read'),
    })
  })

  test('names each missing input, and writes nothing until the last has come', async () => {
    const { logs } = await cluster.start()
    const logged = (cause: string) =>
      eventually(() =>
        expect(JSON.stringify(logs.filter(({ level }) => level === 'error'))).toContain(
          JSON.stringify(cause).slice(1, -1),
        ),
      )
    await logged('Infrastructure "cluster" is missing')
    await server().load(inputs({ gates: [gatesFor('4.21.0')] }))
    await logged(`no gates for version "${V}"`)
    expect(await cluster.written()).toEqual([])

    await server().patchStatus(configObject('FeatureGate'), { status: { featureGates: [gatesFor(V)] } })
    await cluster.rollOut()
    const events = () => server().list({ apiVersion: 'v1', kind: 'Event' }, { namespace: 'default' })
    const involvedObject = {
      kind: 'ClusterOperator',
      name: 'machine-api',
      uid: (await the('ClusterOperator')).metadata.uid,
    }
    await eventually(async () =>
      expect(await events()).toContainEqual(
        expect.objectContaining({
          reason: 'Status upgrade',
          involvedObject: expect.objectContaining(involvedObject),
        }),
      ),
    )
  })

  test('follows every input, but not the images file', async () => {
    await server().load(inputs())
    const { imagesFile, logs } = await cluster.start()
    await cluster.rollOut()
    writeFileSync(imagesFile, JSON.stringify({ ...IMAGES, machineAPIOperator: 'images.example/operator:2' }))
    const reaches = (text: string, kind = 'Deployment') =>
      eventually(async () => expect(JSON.stringify(at(await the(kind), 'spec.template'))).toContain(text))

    await server().patchStatus(configObject('FeatureGate'), {
      status: { featureGates: [gatesFor(V, ['VSphereMultiDisk'])] },
    })
    await reaches('--feature-gates=VSphereMultiDisk=true')
    await server().patchStatus(configObject('Proxy'), { status: { noProxy: 'corp.example' } })
    await Promise.all([reaches('corp.example'), reaches('corp.example', 'DaemonSet')])
    await server().patch(configObject('APIServer'), { spec: adhering({ type: 'Modern', modern: {} }) })
    await reaches('--tls-min-version=VersionTLS13')
    await server().create(trustedCa({ a: 'b' }))
    await Promise.all([reaches(`"${CA}":"L9A_7g=="`), reaches(CA, 'DaemonSet')])
    await server().patchStatus(configObject('Infrastructure'), {
      status: { platformStatus: { type: 'BareMetal' } },
    })
    await reaches('images.example/baremetal:1')
    await eventually(async () =>
      expect((await cluster.written()).map(({ kind }) => kind[0]).join('')).toBe('VVMMDC'),
    )

    expect(containersOf(await the('Deployment'))[0]?.image).toBe(IMAGES.machineAPIOperator)
    // Nothing failed, so it was no retry that brought the changes.
    expect(logs.filter(({ level }) => level === 'error')).toEqual([])
  })

  test('repairs drift, keeps what others added, and restarts without a write', async () => {
    await server().load(inputs())
    await cluster.start({ releaseVersion: V }, { ...IMAGES, kubeRBACProxy: 'images.example/proxy' })
    await cluster.rollOut()
    const [deployment, mutating] = [await the('Deployment'), await the('MutatingWebhookConfiguration')]
    const injected = at<JsonObject[]>(mutating, 'webhooks').map(
      (one) => applyMergePatch(one, { clientConfig: { caBundle: 'Q0E=' } }) as JsonObject,
    )
    const metadata = { annotations: { team: 'a' } }
    const spec = {
      replicas: 0,
      strategy: { type: 'Recreate', rollingUpdate: null },
      template: { spec: { hostNetwork: true } },
    }
    await server().patch(deployment, { metadata, spec })
    await server().patch(mutating, {
      metadata,
      webhooks: injected.map((one) => ({ ...one, timeoutSeconds: 1 })),
    })
    await server().delete(await the('ValidatingWebhookConfiguration'))

    const repaired = edited([deployment, mutating], {
      Deployment: { metadata },
      MutatingWebhookConfiguration: { metadata, webhooks: injected },
    })
    await eventually(async () => {
      const objects = await cluster.written()
      expect(comparable(objects)).toEqual({ ...comparable(objects), ...comparable(repaired) })
      expect(objects).toHaveLength(5)
    })
    await cluster.stop()
    const { plans } = await cluster.start(
      { releaseVersion: V },
      { ...IMAGES, kubeRBACProxy: 'images.example/proxy' },
    )
    await eventually(() => expect(plans).not.toEqual([]))
    expect(plans.flat()).toEqual([])
  })

  test('is Degraded by an immutable selector, writes the other operands, and recovers', async () => {
    const labels = { 'k8s-app': 'other' }
    const spec = { selector: { matchLabels: labels }, template: { metadata: { labels } } }
    const left = edited(asLeftByOriginal(OWN_CASES[0]!.expected), { Deployment: { spec } })
    await server().load([...inputs(), ...without(left, 'DaemonSet', 'MutatingWebhookConfiguration')])
    await cluster.start()
    const message =
      /^Failed to resync for operator: 4.22.0 because error syncing machine-api-controller: .*immutable/s
    await eventually(async () => expect((await condition('Degraded'))?.message).toMatch(message))
    expect(await cluster.written()).toHaveLength(5)

    await server().delete(await the('Deployment'))
    await eventually(async () => {
      await cluster.rollOut()
      expect((await condition('Degraded'))?.status).toBe('False')
    })
  })

  test('a first install waits for its second worker', async () => {
    const [, second] = await server().load(
      [machine('x', 'a', 'Running'), machine('y', 'a', 'Provisioning'), machineSet('a', 2), ...inputs()].map(
        (one) => ({ spec: {}, ...one }),
      ),
    )
    const { plans } = await cluster.start()
    const available = cluster.rollOut()
    await eventually(() =>
      expect(plans.at(-1)).toEqual([{ type: 'requeueAfter', seconds: expect.any(Number) }]),
    )
    expect((await condition('Available'))?.status).toBe('False')
    await server().patchStatus(second!, { status: { phase: 'Running' } })
    await available
  })
})
