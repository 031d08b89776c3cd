import { describe, expect, test } from '@jest/globals'
import type { JsonObject } from '@purekube/core'
import { perMachine, perSlice } from '@purekube/core/endpoint-slices'
import { reconcileOnce } from '@purekube/testkit'
import {
  actionsFor,
  cluster,
  CLUSTER,
  DUAL_STACK,
  endpoint,
  hcp,
  kubevirt,
  labelled,
  machine,
} from './fixtures.js'
import { MANAGED_BY, MANAGER, named, on, owner, runningIn, service, SERVICE, slice } from './fixtures.js'
import { summaryFor, TERMINATING, vm, within } from './fixtures.js'

const guard = { uid: 'uid-lb-m-ipv4', resourceVersion: '1' }
const patchOf = (patch: JsonObject) => [
  { type: 'patch', target: expect.objectContaining({ name: 'lb-m-ipv4' }), guard, patch },
]
const DELETED = [{ type: 'delete', target: expect.objectContaining({ name: 'lb-m-ipv4' }), guard }]

describe('a slice under a wanted name', () => {
  test('that is right is left alone, whatever else it carries', () => {
    const extras = {
      metadata: { labels: { team: 'a' }, annotations: { note: 'b' }, finalizers: ['example.com/hold'] },
      endpoints: [{ ...endpoint('10.0.0.5'), nodeName: 'n' }],
      ports: [{ name: 'web', protocol: 'TCP', port: 30080, appProtocol: 'http' }],
    }
    expect(actionsFor(cluster({}, slice(extras)))).toEqual([])
  })

  test.each([undefined, null, []])('with the endpoints %j has none', (endpoints) => {
    expect(actionsFor(cluster({ machine: machine({ status: null }) }, { ...slice(), endpoints }))).toEqual([])
  })

  test('turns not ready when the phase turns Deleting', () => {
    expect(actionsFor(cluster({ machine: machine({ status: { phase: 'Deleting' } }) }, slice()))).toEqual(
      patchOf({ endpoints: [endpoint('10.0.0.5', false)] }),
    )
  })

  test.each([
    ['the VM is recreated', { vm: vm({ metadata: { uid: 'new' } }) }, owner('vm-m', 'new')],
    ['the Machine names another VM', { vm: vm(named('vm-2')), machine: machine(on('vm-2')) }, owner('vm-2')],
  ])('gets a new owner when %s', (_, parts, reference) => {
    expect(actionsFor(cluster(parts, slice()))).toEqual(
      patchOf({ metadata: { ownerReferences: [reference] } }),
    )
  })

  test('keeps a second owner', () => {
    const shared = slice({ metadata: { ownerReferences: [owner(), { ...owner('x'), controller: false }] } })
    expect(actionsFor(cluster({}, shared))).toEqual([])
  })

  test('has its ports put in order', () => {
    const a = { name: 'a', protocol: 'TCP', port: 1 }
    const b = { name: 'b', protocol: 'TCP', port: 2 }
    expect(
      actionsFor(cluster({ service: service({ spec: { ports: [a, b] } }) }, slice({ ports: [b, a] }))),
    ).toEqual(patchOf({ ports: [a, b] }))
  })

  test.each<JsonObject>([
    { [SERVICE]: null, [MANAGED_BY]: null },
    { [SERVICE]: '', [MANAGED_BY]: '' },
  ])('with the labels %j is adopted in one patch', (labels) => {
    const bare = slice(labelled({ ...labels, team: 'a' }), {
      metadata: { ownerReferences: null },
      endpoints: null,
      ports: null,
    })
    const metadata = { labels: { [SERVICE]: 'lb', [MANAGED_BY]: MANAGER }, ownerReferences: [owner()] }
    expect(actionsFor(cluster({}, bare))).toEqual(
      patchOf({ metadata, endpoints: slice().endpoints, ports: slice().ports }),
    )
  })

  test("that is another manager's is left alone, even with the wrong address type", () => {
    expect(
      actionsFor(cluster({}, slice(labelled({ [MANAGED_BY]: 'other' }), { addressType: 'FQDN' }))),
    ).toEqual([])
  })

  test('stays with the first of two pairs that give one name', () => {
    const pairs = cluster(
      { service: service(named('a')), machine: machine(named('b-c')) },
      service(named('a-b')),
      machine(named('c')),
    )
    const first = slice(named('a-b-c-ipv4'), labelled({ [SERVICE]: 'a' }))
    expect(summaryFor([...pairs, first])).toEqual(['create a-b-b-c-ipv4', 'create a-c-ipv4'])
  })

  test('of another address type is deleted, once', () => {
    expect(actionsFor(cluster({}, slice({ addressType: 'IPv6' })))).toEqual(DELETED)
    expect(actionsFor(cluster({}, slice({ addressType: 'IPv6' }, TERMINATING)))).toEqual([])
  })

  test('that is being deleted is patched like any other', () => {
    expect(actionsFor(cluster({}, slice({ ports: [] }, TERMINATING)))).toEqual(
      patchOf({ ports: slice().ports }),
    )
  })

  test('is written independently of the others', () => {
    const { actions } = reconcileOnce(perMachine, 'ns/m', {
      objects: cluster({ service: service(DUAL_STACK) }, slice({ ports: [] })),
    })
    expect(actions).toMatchObject([
      { type: 'independently', branches: [[{ type: 'patch' }], [{ type: 'create' }]] },
    ])
  })
})

describe('a managed slice', () => {
  test.each([
    ['its Service gains a selector', { service: service({ spec: { selector: { app: 'shop' } } }) }],
    ['its Service loses its ports', { service: service({ spec: { ports: [] } }) }],
    ['its Service goes', { service: null }],
    ['the last Machine goes, while the VM stays', { machine: null }],
    ['the VM goes', { vm: null }],
    ['the VM is being deleted', { vm: vm(TERMINATING) }],
    ['its Service and the last Machine go', { service: null, machine: null }],
  ])('is deleted, once, when %s', (_, parts) => {
    expect(actionsFor(cluster(parts, slice()))).toEqual(DELETED)
    expect(actionsFor(cluster(parts, slice(TERMINATING)))).toEqual([])
  })

  test('is deleted when its family is dropped', () => {
    expect(summaryFor(cluster({}, slice(), slice(named('lb-m-ipv6'), { addressType: 'IPv6' })))).toEqual([
      'delete lb-m-ipv6',
    ])
  })

  test.each(['lb', 'lb-ipv4', 'lb--ipv4', 'lb-m', 'lb-m-ipv5', 'xx-m-ipv4', 'lb.m-ipv4'])(
    'named %s is deleted',
    (name) => {
      expect(summaryFor(cluster({}, slice(), slice(named(name))))).toEqual([`delete ${name}`])
    },
  )

  describe('in a shared infra namespace', () => {
    const passed = service(labelled({ [CLUSTER]: 'c2' }))
    const second = hcp(
      within('second'),
      labelled({ [CLUSTER]: 'c2' }),
      kubevirt({ generateID: 'g2' }),
      runningIn('ns'),
    )

    test('is left alone while no served cluster claims its Service', () => {
      const theirs = slice(named('other-x-ipv4'), labelled({ [SERVICE]: 'other' }))
      expect(
        actionsFor(cluster({}, slice(), service(named('other'), labelled({ [CLUSTER]: 'c2' })), theirs)),
      ).toEqual([])
    })

    test('is deleted when its Service passes to a served cluster that does not want it', () => {
      expect(actionsFor(cluster({ service: passed }, second, slice()))).toEqual(DELETED)
    })

    test('stays when that cluster wants it', () => {
      expect(
        actionsFor(cluster({ service: passed, machine: machine(within('second')) }, second, slice())),
      ).toEqual([])
    })

    test('stays when its Service is missing from the cache alone', () => {
      expect(actionsFor(cluster({ service: null }, slice()), { fresh: [passed] })).toEqual([])
    })
  })

  test('costs a fresh read only when its Service is not in the cache', () => {
    const freshReads = (parts = {}) =>
      reconcileOnce(perSlice, 'ns/lb-m-ipv4', { objects: cluster(parts, slice()) }).reads.filter(
        (read) => 'fresh' in read && read.fresh,
      )
    expect(freshReads()).toEqual([])
    expect(freshReads({ service: null, hcp: null })).toEqual([])
    expect(freshReads({ service: null })).toMatchObject([{ type: 'get', name: 'lb' }])
  })
})

test.each<JsonObject>([
  { [MANAGED_BY]: 'other' },
  { [MANAGED_BY]: null },
  { [SERVICE]: '' },
  { [SERVICE]: null },
])('a slice with the labels %j is not managed, and so not cleaned up', (labels) => {
  expect(actionsFor(cluster({ service: null }, slice(labelled(labels))))).toEqual([])
})

test('a key reads the same, however many other Machines there are', () => {
  const others = ['x', 'y', 'z'].flatMap((name) => [machine(named(name)), slice(named(`lb-${name}-ipv4`))])
  const observe = (objects = cluster({}, slice())) => [
    reconcileOnce(perMachine, 'ns/m', { objects }),
    reconcileOnce(perSlice, 'ns/lb-m-ipv4', { objects }),
  ]
  expect(observe(cluster({}, slice(), ...others))).toEqual(observe())
  const listed = observe().flatMap(({ reads }) =>
    reads.flatMap((read) => (read.type === 'list' ? [read.kind.kind] : [])),
  )
  expect(new Set(listed)).toEqual(new Set(['HostedControlPlane', 'Service']))
})
