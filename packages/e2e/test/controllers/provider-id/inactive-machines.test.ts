import { describe, expect, test } from '@jest/globals'
import type { JsonObject } from '@purekube/core'
import { bindOnce, clusterOf, converge, edit, FINALIZER, machineOf, MANAGED_BY, PAUSED } from './support.js'
import { steps, THEN, world } from './support.js'

type Edits = Record<string, JsonObject | null>

describe.each<[string, Edits]>([
  ['is paused', { KKMachine: { metadata: { annotations: { [PAUSED]: '' } } } }],
  ['is externally managed', { KKMachine: { metadata: { annotations: { [MANAGED_BY]: '' } } } }],
  ['is terminating', { KKMachine: { metadata: { deletionTimestamp: THEN } } }],
  ['has lost its Machine', { Machine: null }],
  ['waits for the infrastructure', { Cluster: { status: null } }],
  [
    'waits for the installation',
    { KKCluster: { status: { conditions: [{ type: 'Ready', status: 'True' }] } } },
  ],
])('a machine that %s', (_, edits) => {
  test('gets nothing and keeps its entries, while the sweep goes on', () => {
    expect(steps(edit(world('h1:a h2:a h3:gone h4:-', 'a=h9 b'), edits))).toEqual(['record h3:-'])
  })
})

test('a free host that a frozen machine carries is not handed out', () => {
  const objects = edit(world('h1:- h2:-', 'a=h1 b'), {
    'KKMachine a': { metadata: { annotations: { [PAUSED]: '' } } },
  })
  expect(steps(objects)[0]).toBe('record h2:b')
})

describe('the sweep', () => {
  const freshReads = (result: ReturnType<typeof bindOnce>) =>
    result.reads.filter((read) => 'fresh' in read && read.fresh)

  test("passes a deleted machine's host on once the object is gone", async () => {
    const objects = edit(world('h1:a', 'a=h1 b'), {
      'KKMachine a': { metadata: { deletionTimestamp: THEN } },
    })
    expect(steps(objects)).toEqual([])
    expect(await converge(objects)).toEqual(['h1:b', 'b=h1'])
  })

  test('does not take the word of the cache that a machine is gone', () => {
    expect(steps(world('h1:a', 'b'), world('h1:a', 'a=h1 b'))).toEqual([])
  })

  test('asks the API server about no machine that the cache has', () => {
    expect(freshReads(bindOnce(edit(world('h1:a h2:b', 'a=h1 b=h2'), { 'Machine b': null })))).toEqual([])
  })
})

describe('with a second cluster in another namespace', () => {
  const away = (name: string, paused = false) => [
    ...clusterOf({ namespace: 'away', paused }),
    ...machineOf({ name, namespace: 'away', finalizers: [FINALIZER] }),
  ]

  test('both draw on the same hosts', () => {
    expect(steps([...world('h1:- h2:b', 'a'), ...away('b')])).toEqual([
      'record h1:a',
      'a providerID h1',
      'b providerID h2',
    ])
  })

  test('namesakes both wait, and others do not', () => {
    expect(steps([...world('h1:a h2:-', 'a b'), ...away('a')])).toEqual(['record h2:b', 'b providerID h2'])
  })

  test('pausing it stops the sweep, and not the claims', () => {
    expect(steps([...world('h1:gone h2:-', 'a'), ...away('b', true)])).toEqual([
      'record h2:a',
      'a providerID h2',
    ])
  })

  test.each(['Cluster', 'KKCluster'])(
    'its %s that does not decode stops the sweep, and is reported',
    (kind) => {
      expect(steps([...world('h1:b h2:-', 'a'), ...edit(away('b'), { [kind]: { spec: 5 } })])).toEqual([
        'record h2:a',
        'a providerID h2',
        `fail cannot decode ${kind} away/edge: spec: expected an object, found a number`,
      ])
    },
  )
})

test('a machine that does not decode keeps its host, holds up no other, and is reported', () => {
  expect(steps(edit(world('h1:a h2:-', 'a=h1 b'), { 'KKMachine a': { spec: { roles: 'worker' } } }))).toEqual(
    [
      'record h2:b',
      'b providerID h2',
      expect.stringContaining('fail cannot decode KKMachine default/a: spec.roles'),
    ],
  )
})
