import { describe, expect, test } from '@jest/globals'
import { crds } from '@purekube/adapter'
import type { Manifest } from '@purekube/core'
import { endpointSlices, perMachine, perSlice } from '@purekube/core/endpoint-slices'
import { reconcileOnce } from '@purekube/testkit'
import {
  actionsFor,
  cluster,
  hcp,
  labelled,
  machine,
  named,
  runningIn,
  service,
  slice,
  summaryFor,
  vm,
  within,
} from './fixtures.js'

const ofMachine = (objects: Manifest[]) => reconcileOnce(perMachine, 'ns/m', { objects }).actions
const ofSlice = (objects: Manifest[], fresh?: Manifest[]) =>
  reconcileOnce(perSlice, 'ns/lb-m-ipv4', { objects: [...objects, slice()], fresh }).actions

const BAD_SERVICE = { spec: { ports: 'web' } }
const BAD_HCP = { spec: { platform: { kubevirt: { generateID: 7 } } } }

describe('an undecodable', () => {
  test.each([
    ['Service', { service: service(BAD_SERVICE) }, /Service ns\/lb: spec\.ports/],
    ['Machine', { machine: machine({ status: { addresses: 'none' } }) }, /Machine ns\/m: status\.addresses/],
    ['VM', { vm: vm({ metadata: { finalizers: 7 } }) }, /VirtualMachine ns\/vm-m: metadata\.finalizers/],
  ])('%s is named, and its slice is not deleted', (_, parts, message) => {
    expect(() => ofSlice(cluster(parts))).toThrow(message)
  })

  test('Service that a fresh read finds is not taken for absent', () => {
    expect(() => ofSlice(cluster({ service: null }), [service(BAD_SERVICE)])).toThrow(/spec\.ports/)
  })

  test.each([
    ['Service', cluster({}, service(named('a'), BAD_SERVICE)), 'lb', /Service ns\/a/],
    ['slice', cluster({}, service(named('a')), slice({ ports: 7 })), 'a', /EndpointSlice ns\/lb-m-ipv4/],
  ])("%s is reported beside the Machine's other writes", (_, objects, other, message) => {
    const branches = [
      [{ type: 'create', target: { name: `${other}-m-ipv4` } }],
      [{ type: 'fail', message: expect.stringMatching(message) }],
    ]
    expect(ofMachine(objects)).toMatchObject([{ type: 'independently', branches }])
  })

  test.each([
    ['Service that is not claimed', service(named('a'), labelled(null), BAD_SERVICE)],
    ['VM of no Machine', vm(named('a'), { metadata: { finalizers: 7 } })],
    ['HostedControlPlane in another namespace', hcp(within('other'), BAD_HCP)],
    ['HostedControlPlane that comes later by name', hcp(named('z'), BAD_HCP)],
  ])('%s holds up nothing', (_, broken) => {
    expect(summaryFor(cluster({}, broken, slice(named('lb-x-ipv4'))))).toEqual([
      'create lb-m-ipv4',
      'delete lb-x-ipv4',
    ])
  })

  test.each([
    ['itself', cluster({ hcp: hcp(BAD_HCP) }), /generateID/],
    [
      'with an empty infra namespace',
      cluster({ hcp: hcp(runningIn('')) }),
      /infraNamespace: expected a non-empty string/,
    ],
    ['that comes first by name', cluster({}, hcp(named('a'), BAD_HCP)), /ns\/a/],
  ])(
    'HostedControlPlane, %s, is reported, and nothing is written for its namespace',
    (_, objects, message) => {
      expect(actionsFor([...objects, slice(named('lb-x-ipv4'))])).toEqual([
        { type: 'fail', message: expect.stringMatching(message) },
      ])
    },
  )

  test('HostedControlPlane does not keep the key of a deleted Machine failing', () => {
    expect(ofMachine(cluster({ hcp: hcp(BAD_HCP), machine: null }))).toEqual([])
  })
})

describe('the CRDs admit an object without a spec, and such a', () => {
  test('HostedControlPlane yields to the next by name', () => {
    expect(summaryFor(cluster({}, hcp(named('a'), { spec: null })))).toEqual(['create lb-m-ipv4'])
  })

  test('Machine has no VM, and loses its slice', () => {
    expect(summaryFor(cluster({ machine: machine({ spec: null }) }, slice()))).toEqual(['delete lb-m-ipv4'])
  })
})

test.each([
  [{ hostedControlPlane: { name: 'hcp' } }, /hostedControlPlane\.namespace/],
  [{ hostedControlPlane: { namespace: 'ns' } }, /hostedControlPlane\.name:/],
  [{ hostedControlPlane: { namespace: '', name: 'hcp' } }, /namespace: expected a non-empty string/],
  [{ hcp: {} }, /hcp: unknown key/],
])('the settings %j are refused', (settings, message) => {
  expect(() => crds(endpointSlices, { config: { 'endpoint-slices': settings } })).toThrow(message)
})

test("the permissions that OpenShift's admission asks for are granted in the infra cluster", () => {
  expect(perMachine.uses({}).filter((use) => use.type === 'grant')).toMatchObject([
    {
      cluster: 'infra',
      rule: { apiGroups: ['discovery.k8s.io'], resources: ['endpointslices/restricted'], verbs: ['create'] },
    },
    {
      cluster: 'infra',
      rule: { apiGroups: ['kubevirt.io'], resources: ['virtualmachines/finalizers'], verbs: ['update'] },
    },
  ])
})
