import { expect, test } from '@jest/globals'
import type { JsonObject } from '@purekube/core'
import { bindOnce, converge, edit, hosts, steps, THEN, world } from './support.js'

type Edits = Record<string, JsonObject | null>

test.each([
  [
    'claims share one patch',
    'h1:- h2:-',
    'a b c',
    'record h1:a h2:b, a providerID h1, b providerID h2',
    'h1:a h2:b',
    'a=h1 b=h2 c',
  ],
  ['ready follows the providerID', 'h1:a', 'a~h1', 'record, a ready true', 'h1:a', 'a=h1'],
  ['a claim outlives a crash', 'h1:- h2:a', 'a', 'record, a providerID h2', 'h1:- h2:a', 'a=h2'],
  ['a leaked host is used again', 'h1:gone', 'a', 'record h1:a, a providerID h1', 'h1:a', 'a=h1'],
  ['a leaked host is freed', 'h1:gone', '', 'record h1:-', 'h1:-', ''],
  [
    'a rebuilt mapping moves no machine',
    'h1:- h2:-',
    'a b=h1',
    'record h1:b h2:a, a providerID h2',
    'h1:b h2:a',
    'a=h2 b=h1',
  ],
  ['adopting writes no machine', 'h1:- h2:-', 'a=h2', 'record h2:a', 'h1:- h2:a', 'a=h2'],
  [
    'a shared host stays with its owner',
    'h1:b h2:-',
    'a=h1 b=h1',
    'record, a ready false',
    'h1:b h2:a',
    'a=h2 b=h1',
  ],
  [
    'a shared free host goes to the first',
    'h1:-',
    'a=h1 b=h1',
    'record h1:a, b ready false',
    'h1:a',
    'a=h1 b',
  ],
  ['of two entries the carried one stays', 'h1:a h2:a', 'a=h2', 'record h1:-', 'h1:- h2:a', 'a=h2'],
  [
    'of two entries otherwise the first',
    'h2:a h1:a',
    'a',
    'record h2:-, a providerID h1',
    'h2:- h1:a',
    'a=h1',
  ],
  [
    'the record outranks the providerID',
    'h1:a h2:-',
    'a~h2',
    'record, a providerID null',
    'h1:a h2:-',
    'a=h1',
  ],
  [
    'a host is not published while another carries it',
    'h1:a',
    'a b~h1',
    'record, b providerID null',
    'h1:a',
    'a=h1 b',
  ],
  ['a host that was dropped is given up', 'h1:-', 'a=h9', 'record, a ready false', 'h1:a', 'a=h1'],
  ['a machine without a host is not ready', 'h1:a', 'a=h1 b=', 'record, b ready false', 'h1:a', 'a=h1 b'],
  ['a ready machine takes a host at once', 'h1:-', 'a=', 'record h1:a, a providerID h1', 'h1:a', 'a=h1'],
  [
    'hosts go by code unit',
    'node2:- node10:-',
    'a',
    'record node10:a, a providerID node10',
    'node2:- node10:a',
    'a=node10',
  ],
  [
    'any string names a host',
    '__proto__:- constructor:-',
    'a',
    'record __proto__:a, a providerID __proto__',
    '__proto__:a constructor:-',
    'a=__proto__',
  ],
  ['the empty name is no host', ':- h1:a', 'a=h1 b', '', ':- h1:a', 'a=h1 b'],
  ['at rest the plan is empty', 'h1:a h2:-', 'a=h1', '', 'h1:a h2:-', 'a=h1'],
])('%s: [%s] with [%s]', async (_, mapping, machines, firstPlan, endMapping, endMachines) => {
  expect(steps(world(mapping, machines)).join(', ')).toBe(firstPlan)
  const sorted = (text: string) => text.split(' ').sort()
  expect((await converge(world(mapping, machines))).map(sorted)).toEqual(
    [endMapping, endMachines].map(sorted),
  )
})

test('the guarded record holds only the owners that change, and all else waits for it', () => {
  const objects = edit(world('h1:- h2:- h3:gone h4:c', 'a b c=h4'), {
    Inventory: { metadata: { resourceVersion: '7' } },
  })
  const [record, ...rest] = bindOnce(objects).actions
  expect(record).toMatchObject({
    type: 'patchStatus',
    target: { kind: 'Inventory' },
    guard: { resourceVersion: '7' },
  })
  expect(record).toHaveProperty(
    'patch',
    hosts({ h1: { machine: 'a' }, h2: { machine: 'b' }, h3: { machine: null } }),
  )
  expect(rest).toMatchObject([
    { type: 'independently', branches: [[{ type: 'patch' }], [{ type: 'patch' }]] },
  ])
  expect(bindOnce(world('h1:a', 'a')).actions[0]).toHaveProperty('patch', {})
})

test('the oldest machine is served first', () => {
  const born = (year: number) => ({ metadata: { creationTimestamp: `${year}-01-01T00:00:00Z` } })
  expect(steps(edit(world('h1:-', 'a b'), { 'KKMachine a': born(2029), 'KKMachine b': born(2028) }))[0]).toBe(
    'record h1:b',
  )
})

test('an empty string is as good as an absent field, and is never rewritten', () => {
  const spelt = { KKMachine: { spec: { providerID: '' }, status: { ready: false } } }
  const objects = edit(world('h1:-', 'a'), { ...spelt, Inventory: hosts({ h1: { machine: '' } }) })
  expect(steps(objects)).toEqual(['record h1:a', 'a providerID h1'])
  expect(steps(edit(objects, { Inventory: hosts({ h1: { roles: null } }) }))).toEqual([])
})

test.each([
  [['a', 'b'], ['b', 'a'], true],
  [[], [], true],
  [['a', 'a'], ['a'], false],
  [['a', 'b'], ['a'], false],
  [['a,b'], ['a', 'b'], false],
])('a host with the roles %j fits a machine with %j: %s', (offered, wanted, fits) => {
  const roles = { Inventory: hosts({ h1: { roles: offered } }), KKMachine: { spec: { roles: wanted } } }
  expect(steps(edit(world('h1:-', 'a'), roles))).toEqual(fits ? ['record h1:a', 'a providerID h1'] : [])
})

test('a machine with new roles lets go of its host before that is freed', async () => {
  const promoted = (
    machine: string,
    labels: JsonObject | null = { 'cluster.x-k8s.io/control-plane': 'true' },
  ) =>
    edit(world('h1:a h2:-', machine), {
      KKMachine: { metadata: { labels }, spec: { roles: ['control-plane'] } },
      Inventory: hosts({ h2: { roles: ['control-plane'] } }),
    })
  expect(steps(promoted('a=h1', null))).toEqual([])
  expect(steps(promoted('a=h1'))).toEqual(['record', 'a ready false'])
  expect(steps(promoted('a~h1'))).toEqual(['record', 'a providerID null'])
  expect(steps(promoted('a'))).toEqual(['record h1:- h2:a', 'a providerID h2'])
  expect(await converge(promoted('a=h1', null))).toEqual(['h1:- h2:a', 'a=h2'])
})

test('a host is claimed for a machine that lacks the finalizer, and not yet published', () => {
  expect(steps(edit(world('h1:-', 'a'), { KKMachine: { metadata: { finalizers: null } } }))).toEqual([
    'record h1:a',
  ])
})

test.each<[string, Edits]>([
  ['the Inventory is absent', { Inventory: null }],
  ['the mapping is absent', { Inventory: { status: null } }],
  ['the mapping is empty', { Inventory: hosts({ h1: null, h2: null }) }],
  ['no Cluster uses it', { Cluster: null }],
  ['the KKCluster names no Inventory', { KKCluster: { spec: null } }],
  ['the KKCluster names one elsewhere', { KKCluster: { spec: { inventoryRef: { namespace: 'other' } } } }],
  ['the Cluster is paused', { Cluster: { spec: { paused: true } } }],
])('nothing is done when %s', (_, edits) => {
  expect(steps(edit(world('h1:- h2:gone', 'a b=h9'), edits))).toEqual([])
})

test.each<[string, Edits]>([
  [
    'the gate condition is False',
    { KKCluster: { status: { conditions: [{ type: 'ClusterReadyCondition', status: 'False' }] } } },
  ],
  ['the reference has an empty namespace', { KKCluster: { spec: { inventoryRef: { namespace: '' } } } }],
  [
    'the other kinds are terminating',
    Object.fromEntries(
      ['Machine', 'Cluster', 'KKCluster', 'Inventory'].map((kind) => [
        kind,
        { metadata: { deletionTimestamp: THEN } },
      ]),
    ),
  ],
  [
    'the machine reports a failure',
    { KKMachine: { status: { phase: 'Failed', failureReason: 'CreateError' } } },
  ],
])('a machine is bound though %s', (_, edits) => {
  expect(steps(edit(world('h1:-', 'a'), edits))).toEqual(['record h1:a', 'a providerID h1'])
})
