import { describe, expect, test } from '@jest/globals'
import type { JsonObject } from '@purekube/core'
import { Machine, machineAttachments } from '@purekube/core/machine-attachments'
import { simulate } from '@purekube/testkit'
import { entry, ephemeralNic, ephemeralVolume, LABEL, machine, nic, pass, THEN, volume } from './support.js'

const owner = { apiVersion: Machine.apiVersion, kind: 'Machine', name: 'm', uid: 'U', controller: true }

test('a Machine that is gone or terminating is left to the garbage collector', () => {
  const terminating = machine({ volumes: [ephemeralVolume('new')] }, {}, { deletionTimestamp: THEN })
  expect(pass([volume('m-old')]).actions).toEqual([])
  expect(pass([terminating, volume('m-old')]).actions).toEqual([])
})

describe('creating', () => {
  test("takes the template's labels, annotations and whole spec, and overrides the label and the claim", () => {
    const template = {
      metadata: { name: 'x', finalizers: ['f'], labels: { a: 'b', [LABEL]: 'V' }, annotations: { c: 'd' } },
      spec: { future: { field: [1] }, claimRef: { name: 'other', uid: 'V', more: 1 } },
      status: { state: 'Available' },
    }
    const { steps } = pass([machine({ volumes: [ephemeralVolume('root', template)] })])
    expect(steps.find((one) => one.type === 'create')?.object).toEqual({
      apiVersion: 'storage.api.onmetal.de/v1alpha1',
      kind: 'Volume',
      metadata: {
        namespace: 'default',
        name: 'm-root',
        labels: { a: 'b', [LABEL]: 'U' },
        annotations: { c: 'd' },
        ownerReferences: [{ ...owner, blockOwnerDeletion: true }],
      },
      spec: { future: { field: [1] }, claimRef: { name: 'm', uid: 'U' } },
    })
  })

  test('claims an interface through machineRef, and never shortens a name', () => {
    const long = 'e'.repeat(70)
    const { steps } = pass([machine({ networkInterfaces: [ephemeralNic(long)] })])
    expect(steps.find((one) => one.type === 'create')?.object).toEqual(nic(`m-${long}`))
  })

  test('never updates a child after its template has changed', () => {
    const volumes = [ephemeralVolume('root', { spec: { image: 'new' } })]
    const bound = machine({ volumes }, { volumes: [entry('root', 'Bound', THEN)] })
    expect(pass([bound, volume('m-root', { spec: { image: 'old' } })]).actions).toEqual([])
  })

  test('reports a refusal on the Machine, keeps failing, and holds up nothing else', async () => {
    const volumes = [ephemeralVolume('bad', { metadata: { labels: { a: 'b c' } } }), ephemeralVolume('good')]
    const { objects, repeating } = await simulate(machineAttachments, {
      objects: [machine({ volumes }), volume('m-old')],
    })
    const ofKind = (kind: string) => objects.filter((one) => one.kind === kind)
    expect(ofKind('Volume').map((one) => one.metadata.name)).toEqual(['m-good'])
    expect(ofKind('Machine')[0]?.status).toMatchObject({
      volumes: [{ phase: 'Pending' }, { phase: 'Bound' }],
    })
    expect(ofKind('Event')[0]?.message).toMatch(
      /^Failed binding volume\(s\): \[volume m-bad cannot be created: .*label.*\]$/,
    )
    expect(repeating).toEqual([expect.stringContaining('keeps failing')])
  })

  test('leaves a derived name to the first Machine that takes it, and to the next once it is free', () => {
    const second = machine({ volumes: [ephemeralVolume('c')] }, {}, { name: 'm-b', uid: 'V' })
    const first = machine({ volumes: [ephemeralVolume('b-c')] })
    expect(pass([first, second, volume('m-b-c')], undefined, 'default/m-b')).toMatchObject({
      status: { volumes: [entry('c', 'Pending')] },
      warnings: ['Failed binding volume(s): [volume m-b-c cannot be managed]'],
      created: [],
      deleted: [],
    })
    expect(pass([first, second], undefined, 'default/m-b').created).toEqual(['m-b-c'])
  })
})

describe('pruning', () => {
  test('deletes a child that no entry names, if it has not changed, without waiting for a detach', () => {
    const attached = machine({}, { volumes: [{ ...entry('old', 'Bound'), state: 'Attached' }] })
    const result = pass([attached, volume('m-old', { metadata: { uid: 'C', resourceVersion: '3' } })])
    expect(result.freshReads).toEqual(['m'])
    expect(result.status?.volumes).toEqual([{ name: 'old', state: 'Attached' }])
    // Outside any orElse, so that a failure is retried.
    expect(result.actions[1]).toMatchObject({ type: 'delete', guard: { uid: 'C', resourceVersion: '3' } })
  })

  test.each<[string, JsonObject]>([
    ['has lost the label', { metadata: { labels: null } }],
    ['has the label of another Machine', { metadata: { labels: { [LABEL]: 'V' } } }],
    ['has lost its owner', { metadata: { ownerReferences: null } }],
    ['is owned but not controlled', { metadata: { ownerReferences: [{ ...owner, controller: false }] } }],
    ['is terminating already', { metadata: { deletionTimestamp: THEN } }],
    ['is in another namespace', { metadata: { namespace: 'other' } }],
    ['does not decode', { spec: { claimRef: 5 } }],
  ])('spares a child that %s', (_, changes) => {
    expect(pass([machine(), volume('m-old', changes)])).toMatchObject({ actions: [], freshReads: [] })
  })

  test('goes by the list of the same kind alone', () => {
    expect(
      pass([machine({ networkInterfaces: [ephemeralNic('e')] }), nic('m-e'), volume('m-e')]).steps,
    ).toMatchObject([{ type: 'patchStatus' }, { type: 'delete', target: { kind: 'Volume' } }])
  })

  test('goes by the fresh Machine in everything when the cached one is older than its children', () => {
    const fresh = machine(
      { volumes: [ephemeralVolume('data'), ephemeralVolume('new')] },
      {},
      { resourceVersion: '9' },
    )
    const result = pass([machine(), volume('m-data')], [fresh])
    expect(result).toMatchObject({ deleted: [], created: ['m-new'] })
    expect(result.status?.volumes?.[0]).toEqual(entry('data', 'Bound'))
    expect(result.actions[0]).toMatchObject({ guard: { resourceVersion: '9' } })
  })

  test.each([
    ['is gone', []],
    ['has been recreated', [machine({ volumes: [ephemeralVolume('new')] }, {}, { uid: 'V' })]],
    ['is terminating', [machine({}, {}, { deletionTimestamp: THEN })]],
  ])('does nothing when the fresh Machine %s', (_, fresh) => {
    expect(pass([machine(), volume('m-old')], fresh).actions).toEqual([])
  })
})

test('the status comes first, and then deletes, creates and events, none waiting for another', () => {
  const spec = {
    networkInterfaces: [ephemeralNic('z'), ephemeralNic('y'), { name: 'bad' }],
    volumes: [ephemeralVolume('x'), { name: 'bad' }],
  }
  const { actions, steps } = pass([machine(spec), volume('m-a'), nic('m-c'), nic('m-b')])
  expect(actions).toMatchObject([{ type: 'patchStatus' }, { type: 'independently', branches: { length: 8 } }])
  expect(
    steps.map((one) => (one.type === 'event' ? one.event.reason : 'target' in one && one.target.name)),
  ).toEqual([
    ...['m', 'm-b', 'm-c', 'm-a', 'm-z', 'm-y', 'm-x'],
    ...['FailedBindingNetworkInterfaces', 'FailedBindingVolumes'],
  ])
})
