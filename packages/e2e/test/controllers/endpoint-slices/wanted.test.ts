import { describe, expect, test } from '@jest/globals'
import type { JsonObject } from '@purekube/core'
import {
  actionsFor,
  at,
  cluster,
  CLUSTER,
  createdFor,
  DUAL_STACK,
  endpoint,
  hcp,
  INGRESS,
  kubevirt,
} from './fixtures.js'
import { labelled, machine, named, on, runningIn, service, SERVICE, slice, summaryFor } from './fixtures.js'
import { TENANT, TERMINATING, vm, within } from './fixtures.js'

const ONE = ['create lb-m-ipv4']
const orphan = slice(named('gone-m-ipv4'), labelled({ [SERVICE]: 'gone' }))

describe('a wanted slice', () => {
  test('is created in the infra cluster, owned by the VM, with the address and the target port', () => {
    const target = {
      apiVersion: 'discovery.k8s.io/v1',
      kind: 'EndpointSlice',
      namespace: 'ns',
      name: 'lb-m-ipv4',
    }
    expect(actionsFor(cluster())).toEqual([
      { type: 'create', target: { ...target, cluster: 'infra' }, object: slice() },
    ])
  })

  test('keeps its ports in a family where the Machine has no address', () => {
    expect(createdFor(cluster({ service: service(DUAL_STACK) }))).toEqual([
      slice(),
      slice(named('lb-m-ipv6'), { addressType: 'IPv6', endpoints: [] }),
    ])
  })

  test('holds a mapped address as IPv4, and an IPv6 one in canonical form', () => {
    const parts = {
      service: service(DUAL_STACK),
      machine: machine(at('::ffff:10.0.0.5', '2001:0DB8:0:0:0:0:0:5')),
    }
    expect(createdFor(cluster(parts)).map((one) => one.endpoints)).toEqual([
      [endpoint('10.0.0.5')],
      [endpoint('2001:db8::5')],
    ])
  })

  test.each(['Provisioned', 'Deleting', 'running', null])('is not ready in the phase %s', (phase) => {
    expect(createdFor(cluster({ machine: machine({ status: { phase } }) }))[0]?.endpoints).toEqual([
      endpoint('10.0.0.5', false),
    ])
  })

  test('has no endpoints for a Machine without a status', () => {
    expect(createdFor(cluster({ machine: machine({ status: null }) }))).toEqual([slice({ endpoints: [] })])
  })

  test.each([
    [253, 1],
    [254, 0],
  ])('with a name of %i characters is created %i times', (length, count) => {
    const name = 'm'.repeat(length - 'lb--ipv4'.length)
    expect(actionsFor(cluster({ machine: machine(named(name)) }))).toHaveLength(count)
  })
})

describe('a hosted cluster', () => {
  test.each([
    ['absent', null],
    ['on another platform', hcp({ spec: { platform: { type: 'AWS' } } })],
    ['of type KubeVirt without its settings', hcp(kubevirt(null))],
    ['in another namespace', hcp(within('other'))],
  ])('that is %s has nothing done for it', (_, hcp) => {
    expect(actionsFor(cluster({ hcp }, orphan))).toEqual([])
  })

  test('that is being deleted is still served', () => {
    expect(summaryFor(cluster({ hcp: hcp(TERMINATING) }))).toEqual(ONE)
  })

  test.each([
    ['ns', 'hcp', [...ONE, 'delete gone-m-ipv4']],
    ['ns', 'other', []],
    ['other', 'hcp', []],
  ])('is served only if the settings name it: %s/%s', (namespace, name, expected) => {
    expect(
      summaryFor(cluster({}, orphan), { settings: { hostedControlPlane: { namespace, name } } }),
    ).toEqual(expected)
  })

  describe('beside another in its namespace', () => {
    const rival = (name: string, patch = {}) => hcp(named(name), labelled({ [CLUSTER]: 'c2' }), patch)
    const unwanted = slice(named('lb-x-ipv4'))

    test('is served only if it is the first by name', () => {
      expect(summaryFor(cluster({}, rival('z'), unwanted))).toEqual([...ONE, 'delete lb-x-ipv4'])
      expect(summaryFor(cluster({}, rival('a'), unwanted))).toEqual([])
    })

    test('does not yield to one that does not qualify', () => {
      expect(summaryFor(cluster({}, rival('a', kubevirt(null))))).toEqual(ONE)
      expect(
        summaryFor(cluster({}, rival('a')), {
          settings: { hostedControlPlane: { namespace: 'ns', name: 'hcp' } },
        }),
      ).toEqual(ONE)
    })
  })

  test('with credentials has its Services, VMs and slices in the namespace that they name', () => {
    const remote = hcp(runningIn('infra'))
    expect(actionsFor(cluster({ hcp: remote }, orphan))).toEqual([])
    const parts = { hcp: remote, vm: vm(within('infra')), service: service(within('infra')) }
    expect(createdFor(cluster(parts))).toEqual([slice(within('infra'))])
  })
})

describe('a Service', () => {
  const ingress = (...patches: JsonObject[]) => service(named(INGRESS), labelled(null), ...patches)

  test('is claimed by the ingress name, without labels', () => {
    expect(summaryFor(cluster({}, ingress()))).toEqual([`create ${INGRESS}-m-ipv4`, ...ONE])
  })

  test('has an ingress name that ends in a dash when there is no generateID', () => {
    const name = 'default-ingress-passthrough-service-'
    const parts = { hcp: hcp(kubevirt({ generateID: null })), service: ingress(named(name)) }
    expect(summaryFor(cluster(parts))).toEqual([`create ${name}-m-ipv4`])
  })

  test('that is claimed both ways counts once', () => {
    expect(summaryFor(cluster({ service: service(named(INGRESS)) }))).toEqual([`create ${INGRESS}-m-ipv4`])
  })

  test.each<[string, JsonObject, string[]]>([
    ['an empty tenant label', labelled({ [TENANT]: '' }), ONE],
    ['a deletion timestamp', TERMINATING, ONE],
    ['an empty selector', { spec: { selector: {} } }, ONE],
    ['the type LoadBalancer', { spec: { type: 'LoadBalancer' } }, ONE],
    ['IPv6 alone', { spec: { ipFamilies: ['IPv6'] } }, ['create lb-m-ipv6']],
    ['no tenant label', labelled({ [TENANT]: null }), []],
    ["another cluster's label", labelled({ [CLUSTER]: 'c2' }), []],
    ['a selector', { spec: { selector: { app: 'shop' } } }, []],
    ['no families', { spec: { ipFamilies: null } }, []],
    ['no ports', { spec: { ports: null } }, []],
    ['named target ports only', { spec: { ports: [{ port: 80, targetPort: 'http' }] } }, []],
  ])('with %s', (_, patch, expected) => {
    expect(summaryFor(cluster({ service: service(patch) }))).toEqual(expected)
  })

  test('belongs to a cluster without a label only if its own label is there, and empty', () => {
    const of = (value: string | null) =>
      cluster({ hcp: hcp(labelled(null)), service: service(labelled({ [CLUSTER]: value })) })
    expect(summaryFor(of(''))).toEqual(ONE)
    expect(summaryFor(of(null))).toEqual([])
  })

  test('without ports holds up no other, and no clean-up', () => {
    expect(summaryFor(cluster({}, service(named('a'), { spec: { ports: [] } }), orphan))).toEqual([
      ...ONE,
      'delete gone-m-ipv4',
    ])
  })

  const portsFor = (...ports: JsonObject[]) =>
    createdFor(cluster({ service: service({ spec: { ports } }) }))[0]?.ports

  test('gives each port its own name and protocol, in order, and leaves out named targets', () => {
    expect(
      portsFor(
        { name: 'z', protocol: 'UDP', port: 53, targetPort: 30053, nodePort: 31000, appProtocol: 'dns' },
        { name: 'named', protocol: 'TCP', port: 80, targetPort: '8080' },
        { name: 'a', protocol: 'SCTP', port: 54, targetPort: 30054 },
      ),
    ).toEqual([
      { name: 'z', protocol: 'UDP', port: 30053 },
      { name: 'a', protocol: 'SCTP', port: 30054 },
    ])
  })

  test.each([undefined, 0, ''])(
    "gets the API server's defaults when written by hand with the target %j",
    (targetPort) => {
      expect(portsFor({ port: 443, targetPort })).toEqual([{ name: '', protocol: 'TCP', port: 443 }])
    },
  )
})

describe('a Machine', () => {
  test.each([
    ['its VM is absent', { vm: null }],
    ['its VM is being deleted', { vm: vm(TERMINATING) }],
    ['its reference has no name', { machine: machine(on(null)) }],
  ])('gets no slice when %s', (_, parts) => {
    expect(actionsFor(cluster(parts))).toEqual([])
  })

  test('finds its VM by name, whatever kind and namespace the reference gives', () => {
    const infrastructureRef = { kind: 'KubevirtMachine', namespace: 'other' }
    expect(createdFor(cluster({ machine: machine({ spec: { infrastructureRef } }) }))).toEqual([slice()])
  })

  test('that is being deleted still gets its slices', () => {
    expect(summaryFor(cluster({ machine: machine(TERMINATING) }))).toEqual(ONE)
  })
})
