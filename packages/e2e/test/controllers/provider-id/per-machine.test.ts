import { describe, expect, test } from '@jest/globals'
import type { JsonObject } from '@purekube/core'
import { perMachine } from '@purekube/core/provider-id'
import { reconcileOnce } from '@purekube/testkit'
import { edit, FINALIZER, machinePatches, MANAGED_BY, PAUSED, THEN, world } from './support.js'

type Edits = Record<string, JsonObject | null>

const LABEL = 'cluster.x-k8s.io/control-plane'
const bare = edit(world('h1:-', 'a'), { KKMachine: { metadata: { finalizers: null } } })
const deleted = edit(world('h1:a', 'a=h1'), { KKMachine: { metadata: { deletionTimestamp: THEN } } })
const finalized = [{ metadata: { finalizers: [FINALIZER] } }]
const owners = (...ownerReferences: JsonObject[]) => ({ KKMachine: { metadata: { ownerReferences } } })
const owner = { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'Machine', name: 'a', uid: 'any' }

test('the finalizer is appended to the others, under a guard', () => {
  const objects = edit(bare, { KKMachine: { metadata: { finalizers: ['other'], resourceVersion: '7' } } })
  expect(reconcileOnce(perMachine, 'default/a', { objects }).actions).toMatchObject([
    {
      type: 'patch',
      guard: { resourceVersion: '7' },
      patch: { metadata: { finalizers: ['other', FINALIZER] } },
    },
  ])
})

test('a machine that is gone, or has all it needs, is not written', () => {
  expect(machinePatches(world('h1:-', ''))).toEqual([])
  expect(machinePatches(world('h1:-', 'a'))).toEqual([])
})

test.each<[string, Edits]>([
  ['its gates are shut', { Cluster: { status: null }, KKCluster: { status: null } }],
  ['the KKCluster names no Inventory', { KKCluster: { spec: null } }],
  ['the Inventory is absent', { Inventory: null }],
  ['the KKCluster does not decode', { KKCluster: { spec: 5 } }],
  ['its owner is of another version', owners({ ...owner, apiVersion: 'cluster.x-k8s.io/v1alpha4' })],
  [
    'a Machine of another group comes first',
    owners({ ...owner, apiVersion: 'example.com/v1', name: 'x' }, owner),
  ],
  [
    'its own label names another Cluster',
    { KKMachine: { metadata: { labels: { 'cluster.x-k8s.io/cluster-name': 'x' } } } },
  ],
  [
    'the reference has another kind and namespace',
    { Cluster: { spec: { infrastructureRef: { kind: 'X', namespace: 'x' } } } },
  ],
  [
    'other kinds are annotated or terminating',
    {
      Cluster: { metadata: { annotations: { [PAUSED]: '' }, deletionTimestamp: THEN } },
      KKCluster: { metadata: { annotations: { [MANAGED_BY]: '' }, deletionTimestamp: THEN } },
    },
  ],
])('the finalizer is added though %s', (_, edits) => {
  expect(machinePatches(edit(bare, edits))).toEqual(finalized)
})

describe.each<[string, Edits]>([
  ['it has no owner', owners()],
  ['its first Machine is absent', owners({ ...owner, name: 'x' }, owner)],
  ['the Machine is gone', { Machine: null }],
  ['the Machine has no label', { Machine: { metadata: { labels: null } } }],
  ['the Cluster is gone', { Cluster: null }],
  ['the Cluster has no infrastructureRef', { Cluster: { spec: null } }],
  ['the KKCluster is gone', { KKCluster: null }],
])('when %s', (_, edits) => {
  test('a machine gets no finalizer', () => expect(machinePatches(edit(bare, edits))).toEqual([]))

  test('a deleted machine is let go, and keeps its providerID', () => {
    expect(machinePatches(edit(deleted, edits))).toEqual([{ metadata: { finalizers: null } }])
  })
})

test('a deleted machine keeps the finalizers of others', () => {
  const holding = (...finalizers: string[]) =>
    machinePatches(edit(deleted, { KKMachine: { metadata: { finalizers } } }))
  expect(holding(FINALIZER, 'other')).toEqual([{ metadata: { finalizers: ['other'] } }])
  expect(holding('other')).toEqual([])
})

test.each<[string, Edits]>([
  ['paused', { KKMachine: { metadata: { annotations: { [PAUSED]: 'false' } } } }],
  ['externally managed', { KKMachine: { metadata: { annotations: { [MANAGED_BY]: '' } } } }],
  ['in a paused Cluster', { Cluster: { spec: { paused: true } }, KKCluster: null }],
  ['in a paused Cluster with a whole chain', { Cluster: { spec: { paused: true } } }],
])('a machine that is %s is left alone, even when deleted', (_, edits) => {
  expect([...machinePatches(edit(bare, edits)), ...machinePatches(edit(deleted, edits))]).toEqual([])
})

test('a Cluster that does not decode might be paused, so its machines fail', () => {
  expect(() => machinePatches(edit(deleted, { Cluster: { spec: { paused: 'yes' } } }))).toThrow('spec.paused')
})

describe('the control-plane label', () => {
  const controlPlane = edit(bare, { KKMachine: { spec: { roles: ['etcd', 'control-plane'] } } })

  test('comes in one patch with the finalizer, also where there were no labels', () => {
    expect(machinePatches(controlPlane)).toEqual([
      { metadata: { finalizers: [FINALIZER], labels: { [LABEL]: 'true' } } },
    ])
  })

  test('waits for the infrastructure', () => {
    expect(machinePatches(edit(controlPlane, { Cluster: { status: null } }))).toEqual(finalized)
  })

  test('keeps any value, and is never removed', () => {
    const labelled = { KKMachine: { metadata: { labels: { [LABEL]: '' } } } }
    expect(machinePatches(edit(controlPlane, labelled))).toEqual(finalized)
    expect(machinePatches(edit(bare, labelled))).toEqual(finalized)
  })
})
