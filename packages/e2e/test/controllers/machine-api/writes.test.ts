import { readFileSync } from 'node:fs'
import { describe, expect, test } from '@jest/globals'
import { flatten, type JsonObject, type Manifest } from '@purekube/core'
import { loadSample, samplePath } from '@purekube/e2e/cluster'
import {
  after,
  ago,
  at,
  CA,
  conditionsOf,
  converged,
  edited,
  happyPath,
  inputs,
  named,
  outline,
} from './support.js'
import { planOf, PLATFORMS, trustedCa, without } from './support.js'

const WEBHOOKS = ['ValidatingWebhookConfiguration', 'MutatingWebhookConfiguration']

const patchesOf = (objects: readonly Manifest[]) =>
  happyPath(planOf(objects)).map((action) => (action.type === 'patch' ? action.patch : action))

const movedTo = (type: string, objects: readonly Manifest[]) =>
  edited(objects, { Infrastructure: { status: { platformStatus: { type } } } })

test('the sample gets its ClusterOperator, an event and then the operands', async () => {
  const images = JSON.parse(readFileSync(samplePath('../config/images.json'), 'utf8'))
  const sample = await loadSample('machine-api')
  expect(outline(planOf(sample, {}, images))).toEqual([
    'create ClusterOperator machine-api',
    'patchStatus ClusterOperator machine-api',
    'event Status upgrade',
    'create ValidatingWebhookConfiguration machine-api',
    'create MutatingWebhookConfiguration machine-api',
    'create Deployment machine-api-controllers',
    'create DaemonSet machine-api-termination-handler',
  ])
  expect(conditionsOf(after(sample, {}, images))).toMatchObject([
    { type: 'Progressing', status: 'True' },
    { type: 'Degraded', status: 'False' },
    { type: 'Available', status: 'False', reason: 'Initializing' },
    { type: 'Upgradeable' },
  ])
})

test.each([...PLATFORMS, 'None'])('a converged %s cluster needs nothing, not even a requeue', (platform) => {
  expect(planOf(converged([...inputs({ platform }), trustedCa({ a: 'b' })]))).toEqual([])
})

describe('drift', () => {
  test('gets one guarded patch, with null for what was added, and leaves the status alone', () => {
    const spec = { replicas: 0, template: { spec: { hostNetwork: true } } }
    expect(happyPath(planOf(edited(converged(), { Deployment: { spec } })))).toMatchObject([
      {
        type: 'patch',
        guard: { uid: 'uid-machine-api-controllers', resourceVersion: '1' },
        patch: { spec: { replicas: 1, template: { spec: { hostNetwork: null } } } },
      },
    ])
  })

  test('includes an annotation on the pod template', () => {
    const annotated = (value: string | null) => ({
      spec: { template: { metadata: { annotations: { restartedAt: value } } } },
    })
    expect(patchesOf(edited(converged(), { DaemonSet: annotated('now') }))).toEqual([annotated(null)])
  })

  test('includes our own labels and annotations, but not those of others', () => {
    const foreign = { labels: { team: 'a' }, annotations: { 'operator.openshift.io/spec-hash': '00' } }
    const objects = edited(converged(), {
      Deployment: { metadata: foreign },
      MutatingWebhookConfiguration: { metadata: foreign },
    })
    expect(planOf(objects)).toEqual([])
    const metadata = { labels: { api: 'other' }, annotations: { 'machine.openshift.io/owned': null } }
    expect(patchesOf(edited(objects, { Deployment: { metadata } }))).toEqual([
      { metadata: { labels: { api: 'clusterapi' }, annotations: { 'machine.openshift.io/owned': '' } } },
    ])
  })

  test('does not include the nulls that older servers store', () => {
    const stored = JSON.stringify(converged()).replaceAll(
      '"template":{"metadata":{',
      '$&"creationTimestamp":null,',
    )
    expect(stored).toContain('"creationTimestamp":null')
    expect(planOf(JSON.parse(stored))).toEqual([])
  })

  test.each(WEBHOOKS)('of each %s on bare metal is repaired, and so is its deletion', (kind) => {
    const objects = converged(inputs({ platform: 'BareMetal' }))
    const both = (verb: string) => [
      `${verb} ${kind} machine-api`,
      `${verb} ${kind} machine-api-metal3-remediation`,
    ]
    expect(outline(planOf(edited(objects, { [kind]: { webhooks: [] } })))).toEqual(both('patch'))
    expect(outline(planOf(without(objects, kind)))).toEqual(both('create'))
  })
})

describe.each(WEBHOOKS)('a caBundle in a %s', (kind) => {
  const [first, second] = at<JsonObject[]>(named(converged(), kind), 'webhooks') as [JsonObject, JsonObject]
  const injected = (webhook: JsonObject) => ({
    ...webhook,
    clientConfig: { ...at(webhook, 'clientConfig'), caBundle: 'Q0E=' },
  })

  test('is no drift', () => {
    expect(
      planOf(edited(converged(), { [kind]: { webhooks: [injected(first), injected(second)] } })),
    ).toEqual([])
  })

  test('stays with the webhook of its name through a repair', () => {
    const webhooks = [{ ...injected(second), matchConditions: [] }, injected({ name: 'stray.example.com' })]
    expect(patchesOf(edited(converged(), { [kind]: { webhooks } }))).toEqual([
      { webhooks: [first, injected(second)] },
    ])
  })
})

test('a deleted CA bundle leaves the pod templates, and stays on the Deployment itself', () => {
  const dropped = { spec: { template: { metadata: { annotations: { [CA]: null } } } } }
  expect(patchesOf(without(converged([...inputs(), trustedCa({ a: 'b' })]), 'ConfigMap'))).toEqual([
    dropped,
    dropped,
  ])
})

describe('after a change of platform', () => {
  const leftover = named(converged(), 'DaemonSet')!
  const onVSphere = (changes: JsonObject) =>
    outline(planOf(edited([...converged(inputs({ platform: 'VSphere' })), leftover], { DaemonSet: changes })))

  test('our DaemonSet is deleted', () => {
    expect(onVSphere({})).toEqual(['delete DaemonSet machine-api-termination-handler'])
  })

  test.each([
    ['is not ours', { annotations: null }],
    ['is on its way out', { deletionTimestamp: ago(1) }],
  ])('a DaemonSet that %s is ignored, rolled out or not', (_, metadata) => {
    expect(onVSphere({ metadata, status: { numberUnavailable: 1 } })).toEqual([])
  })

  test('the metal3 webhook configurations stay', () => {
    const objects = movedTo('VSphere', converged(inputs({ platform: 'BareMetal' })))
    expect(outline(planOf(objects))).toEqual(['patch Deployment machine-api-controllers'])
  })

  test.each(['None', 'External', 'oVirt', 'kubemark', 'aws', 'constructor'])(
    'to %s, no operand is touched',
    (type) => {
      const objects = edited(without(converged(), ...WEBHOOKS), { Deployment: { spec: { replicas: 0 } } })
      expect(outline(planOf(movedTo(type, objects)))).toEqual(['patchStatus ClusterOperator machine-api'])
    },
  )
})

test('no write is unguarded, fallbacks included', () => {
  const drift = { metadata: { annotations: null } }
  const objects = edited(
    converged(),
    Object.fromEntries([...WEBHOOKS, 'Deployment', 'DaemonSet'].map((kind) => [kind, drift])),
  )
  const guards = flatten(planOf(objects)).flatMap((action) =>
    'guard' in action ? [action.guard.resourceVersion] : [],
  )
  expect(guards).toEqual(['1', '1', '1', '1', '1'])
})
