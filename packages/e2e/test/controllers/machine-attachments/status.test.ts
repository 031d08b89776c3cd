import { describe, expect, test } from '@jest/globals'
import type { JsonObject } from '@purekube/core'
import { entry, ephemeralNic, ephemeralVolume, INTERFACES, LABEL, machine, nic, NOW } from './support.js'
import { pass, THEN, volume, VOLUMES } from './support.js'

describe.each([
  { ...INTERFACES, noun: 'network interface', reason: 'FailedBindingNetworkInterfaces', child: nic },
  { ...VOLUMES, noun: 'volume', reason: 'FailedBindingVolumes', child: volume },
])('an entry of $list', ({ list, ref, template, claim, noun, reason, child }) => {
  const reference = { name: 'e', [ref]: { name: 'm-e' } }
  const ephemeral = { name: 'e', ephemeral: { [template]: {} } }
  const unowned = { metadata: { ownerReferences: null, labels: null } }
  const terminating = { metadata: { deletionTimestamp: THEN, finalizers: ['example.com/hold'] } }
  const predecessor = { apiVersion: 'v', kind: 'Machine', name: 'm', uid: 'earlier', controller: true }
  const warning = (text: string) => [`Failed binding ${noun}(s): [${noun} ${text}]`]
  const invalid = warning('entry e is invalid')
  const unmanaged = warning('m-e cannot be managed')

  test.each<[string, JsonObject, JsonObject | null, string, string[]]>([
    ['refers to nothing that exists', reference, null, 'Pending', warning('m-e not found')],
    ['refers to a claimed child of anyone', reference, unowned, 'Bound', []],
    ['refers to a child that was ephemeral', reference, {}, 'Bound', []],
    ['refers to an unclaimed child', reference, { spec: null }, 'Pending', []],
    [
      'refers to a child that a namesake claimed',
      reference,
      { spec: { [claim]: { uid: 'V' } } },
      'Pending',
      [],
    ],
    [
      'refers to a child claimed by uid alone',
      reference,
      { spec: { [claim]: { name: 'n' } } },
      'Pending',
      [],
    ],
    ['has a ref beside a template', { ...ephemeral, ...reference }, unowned, 'Bound', []],
    ['has its own child', ephemeral, {}, 'Bound', []],
    ['has a child without the label', ephemeral, { metadata: { labels: { [LABEL]: null } } }, 'Bound', []],
    ['has a terminating child', ephemeral, terminating, 'Bound', []],
    ['has a child that calls itself unbound', ephemeral, { status: { phase: 'Unbound' } }, 'Bound', []],
    ['has a child that lost its claim', ephemeral, { spec: null }, 'Pending', []],
    ["finds a stranger's claimed child under its name", ephemeral, unowned, 'Pending', unmanaged],
    [
      "finds a predecessor's child",
      ephemeral,
      { metadata: { ownerReferences: [predecessor] } },
      'Pending',
      unmanaged,
    ],
    ['has no source', { name: 'e' }, {}, 'Pending', invalid],
    ['has no template', { name: 'e', ephemeral: {} }, {}, 'Pending', invalid],
    ['has a nameless ref beside a template', { ...ephemeral, [ref]: { name: '' } }, {}, 'Pending', invalid],
  ])('that %s is judged, and no child is written', (_, declared, changes, phase, warnings) => {
    const result = pass([machine({ [list]: [declared] }), ...(changes ? [child('m-e', changes)] : [])])
    expect(result.status?.[list]).toEqual([entry('e', phase)])
    expect(result).toMatchObject({ warnings, created: [], deleted: [], freshReads: [] })
  })

  test('that repeats a name gives a warning, protects its target, and does nothing else', () => {
    const repeats = [{ name: 'e', [ref]: { name: 'm-old' } }, ephemeral]
    const result = pass([
      machine({ [list]: [{ name: 'e', [ref]: { name: 'x' } }, ...repeats] }),
      child('x'),
      child('m-old'),
    ])
    expect(result.status?.[list]).toEqual([entry('e', 'Bound')])
    expect(result).toMatchObject({ created: [], deleted: [] })
    expect(result.warnings).toEqual(warning(`entry e is invalid ${noun} entry e is invalid`))
  })

  test('that has a warning gives an event on each pass, also when the status stands', () => {
    expect(
      pass([machine({ [list]: [reference] }, { [list]: [entry('e', 'Pending', THEN)] })]).actions,
    ).toEqual([
      {
        type: 'event',
        target: expect.objectContaining({ kind: 'Machine', name: 'm' }),
        uid: 'U',
        event: { type: 'Warning', component: 'machines', reason, message: warning('m-e not found')[0] },
      },
    ])
  })

  describe.each([reference, ephemeral])('that is Bound, as %j', (declared) => {
    const bound = machine({ [list]: [declared] }, { [list]: [entry('e', 'Bound', THEN)] })

    test.each([[[]], [[child('m-e', { spec: null })]]])(
      'stays so when only the cache says otherwise',
      (cached) => {
        expect(pass([bound, ...cached], [bound, child('m-e')])).toMatchObject({
          actions: [],
          freshReads: ['m-e'],
        })
      },
    )

    test('turns Pending once the API server agrees', () => {
      const { status, freshReads } = pass([bound, child('m-e', { spec: null })])
      expect([status?.[list], freshReads]).toEqual([[entry('e', 'Pending')], ['m-e']])
    })

    test('costs no request at rest', () => {
      expect(pass([bound, child('m-e')])).toMatchObject({ actions: [], freshReads: [] })
    })

    test('stays so while its child does not decode, and its neighbour goes ahead', () => {
      const both = { ...bound, spec: { [list]: [declared, { ...ephemeral, name: 'f' }] } }
      const result = pass([both, child('m-e', { spec: { [claim]: 5 } })])
      expect(result.status?.[list]).toEqual([entry('e', 'Bound', THEN), entry('f', 'Pending')])
      expect(result).toMatchObject({ created: ['m-f'], deleted: [] })
      expect(result.warnings).toEqual([
        expect.stringContaining(`default/m-e: spec.${claim}: expected an object`),
      ])
    })
  })
})

describe('the status patch', () => {
  const daemons = { state: 'Attached', handle: 'h', networkHandle: 'n', future: { field: 1 } }
  const withEth0 = (status: JsonObject[]) =>
    machine({ networkInterfaces: [ephemeralNic('eth0')] }, { networkInterfaces: status })

  test('goes to the subresource under a guard, with both lists and an empty one as null', () => {
    expect(pass([machine({ volumes: [{ name: 'tmp', emptyDisk: {} }] })]).actions).toEqual([
      {
        type: 'patchStatus',
        target: expect.objectContaining({ kind: 'Machine', namespace: 'default', name: 'm' }),
        guard: { uid: 'U', resourceVersion: '7' },
        patch: { status: { networkInterfaces: null, volumes: [entry('tmp', 'Bound')] } },
      },
    ])
  })

  test('calls a new child Pending, and Bound once it has been observed', () => {
    const spec = { volumes: [ephemeralVolume('root'), { name: 'tmp', emptyDisk: {} }] }
    const { status, created } = pass([machine(spec)])
    expect([status?.volumes, created]).toEqual([
      [entry('root', 'Pending'), entry('tmp', 'Bound')],
      ['m-root'],
    ])
    expect(pass([machine(spec, status), volume('m-root')]).status?.volumes?.[0]).toEqual(
      entry('root', 'Bound'),
    )
  })

  test("keeps the node daemon's fields and unknown ones, and copies the addresses in their order", () => {
    const status = { ips: ['10.0.0.2', '10.0.0.1'], virtualIP: '203.0.113.7' }
    const result = pass([
      withEth0([{ ...entry('eth0', 'Pending', THEN), ...daemons }]),
      nic('m-eth0', { status }),
    ])
    expect(result.status?.networkInterfaces).toEqual([
      { ...entry('eth0', 'Bound', NOW), ...daemons, ...status },
    ])
  })

  test('drops the addresses that the child has lost, and keeps the time while the phase stands', () => {
    const old = { ...entry('eth0', 'Bound', THEN), ips: ['10.0.0.1'], virtualIP: '203.0.113.7' }
    const result = pass([withEth0([old]), nic('m-eth0', { status: { ips: [] } })])
    expect(result.status?.networkInterfaces).toEqual([entry('eth0', 'Bound', THEN)])
  })

  test('gives a Pending interface no addresses', () => {
    const ips = ['10.0.0.1']
    const result = pass([
      withEth0([{ ...entry('eth0', 'Bound'), ips }]),
      nic('m-eth0', { spec: null, status: { ips } }),
    ])
    expect(result.status?.networkInterfaces).toEqual([entry('eth0', 'Pending')])
  })

  test('lists the spec first, then what is still being detached, each name once', () => {
    const observed = [
      { ...entry('z', 'Bound'), ...daemons, ips: ['10.0.0.1'], virtualIP: '203.0.113.7' },
      { name: 'detached', state: 'Detached' },
      { name: 'stateless' },
      { name: 'y', state: 'Pending' },
      { name: 'z', state: 'Pending' },
      { ...entry('eth0', 'Bound', THEN), handle: 'first' },
      { ...entry('eth0', 'Pending'), handle: 'second' },
    ]
    expect(pass([withEth0(observed), nic('m-eth0')]).status?.networkInterfaces).toEqual([
      { ...entry('eth0', 'Bound', THEN), handle: 'first' },
      { name: 'z', ...daemons },
      { name: 'y', state: 'Pending' },
    ])
  })

  test.each<JsonObject>([{}, { volumes: [] }, { volumes: null }])('is not sent to respell %j', (lists) => {
    expect(pass([machine(lists, lists)]).actions).toEqual([])
  })

  test('is not sent to respell an empty list of addresses', () => {
    expect(pass([withEth0([{ ...entry('eth0', 'Bound', THEN), ips: [] }]), nic('m-eth0')]).actions).toEqual(
      [],
    )
  })
})

test('one event holds the warnings of a kind, in the order of the spec', () => {
  const networkInterfaces = ['n1', 'n2'].map((name) => ({
    name: `to-${name}`,
    networkInterfaceRef: { name },
  }))
  expect(pass([machine({ networkInterfaces })]).warnings).toEqual([
    'Failed binding network interface(s): [network interface n1 not found network interface n2 not found]',
  ])
})

test('an invalid entry holds up neither later entries nor volumes', () => {
  const networkInterfaces = [{ name: 'bad' }, ephemeralNic('good')]
  expect(pass([machine({ networkInterfaces, volumes: [ephemeralVolume('root')] })])).toMatchObject({
    status: { networkInterfaces: [entry('bad', 'Pending'), entry('good', 'Pending')] },
    created: ['m-good', 'm-root'],
    warnings: ['Failed binding network interface(s): [network interface entry bad is invalid]'],
  })
})

test('an interface cannot be an empty disk', () => {
  expect(pass([machine({ networkInterfaces: [{ name: 'e', emptyDisk: {} }] })]).warnings).toHaveLength(1)
})
