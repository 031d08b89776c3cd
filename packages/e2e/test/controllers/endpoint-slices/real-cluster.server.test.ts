import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals'
import { loadKubeConfig } from '@purekube/adapter'
import type { JsonObject, Manifest } from '@purekube/core'
import { EndpointSlice, endpointSlices } from '@purekube/core/endpoint-slices'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import fc from 'fast-check'
import { canonical } from '../../../../testkit/src/controllers/endpoint-slices/addresses.js'
import { describeWithCrds, loadSample, startController, writesBy } from '@purekube/e2e/cluster'
import { addressText } from './address-texts.js'
import {
  at,
  CLUSTER,
  DUAL_STACK,
  endpoint,
  hcp,
  INGRESS,
  labelled,
  machine,
  named,
  owner,
} from './fixtures.js'
import { runningIn, service, SERVICE, slice, vm, within } from './fixtures.js'

const slicesIn = (server: RealApiServer, namespace: string) => server.list(EndpointSlice, { namespace })

const expectNames = (server: RealApiServer, namespace: string, names: string[]) =>
  eventually(async () =>
    expect((await slicesIn(server, namespace)).map(({ metadata }) => metadata.name)).toEqual(names),
  )

/** Lets a user read, or do more, in one namespace. */
function role(
  user: string,
  namespace: string,
  rules: [group: string, resource: string, ...more: string[]][],
): Manifest[] {
  const [apiGroup, metadata] = ['rbac.authorization.k8s.io', { namespace, name: user }]
  const common = { apiVersion: `${apiGroup}/v1`, metadata }
  return [
    {
      ...common,
      kind: 'Role',
      rules: rules.map(([group, resource, ...more]) => ({
        apiGroups: [group],
        resources: [resource],
        verbs: ['list', 'watch', ...more],
      })),
    },
    {
      ...common,
      kind: 'RoleBinding',
      roleRef: { apiGroup, kind: 'Role', name: user },
      subjects: [{ apiGroup, kind: 'User', name: user }],
    },
  ]
}

describeWithCrds(
  'endpoint-slices',
  endpointSlices,
)(({ load }) => {
  let main: RealApiServer
  let infra: RealApiServer
  let running: Awaited<ReturnType<typeof startController>> | undefined
  const start = async (options: Parameters<typeof startController>[2]) =>
    (running = await startController(main, endpointSlices, options))

  beforeAll(async () => {
    const all = await load()
    const options = (ofInfra: boolean) => ({
      crds: all.filter(({ metadata }) => !ofInfra || metadata.name.endsWith('kubevirt.io')),
      audit: true,
      users: ['configured', 'confined'],
    })
    await Promise.all([
      startApiServer(options(false)).then((server) => (main = server)),
      startApiServer(options(true)).then((server) => (infra = server)),
    ])
  })
  afterEach(() => running?.stop())
  afterAll(() => Promise.all([main?.stop(), infra?.stop()]))

  test('the sample takes four creates and one delete', async () => {
    await main.load(await loadSample('endpoint-slices'))
    const { stop } = await start({})
    const services = ['a3c1f07be52d94e0a8b6d1c2e9f40a77', 'default-ingress-passthrough-service-q4m8zt2w9c']
    const names = services.flatMap((name) => [
      `${name}-demo-workers-5hq7d-ipv4`,
      `${name}-demo-workers-w8n3x-ipv4`,
    ])
    await expectNames(main, 'clusters-demo', names)
    await stop()
    const ports = [
      { name: 'dns-udp', protocol: 'UDP', port: 30053 },
      { name: 'dns-tcp', protocol: 'TCP', port: 30054 },
    ]
    expect((await slicesIn(main, 'clusters-demo')).slice(0, 2)).toMatchObject([
      { endpoints: [endpoint('10.128.2.31')], ports },
      { endpoints: [endpoint('10.129.0.47', false)], ports },
    ])
    await eventually(async () =>
      expect((await writesBy(main)).map(({ verb }) => verb).sort()).toEqual([
        'create',
        'create',
        'create',
        'create',
        'delete',
      ]),
    )
  })

  test('a change to any input takes effect by itself', async () => {
    const becomes = (expected: JsonObject) =>
      eventually(async () => expect(await main.get(slice())).toMatchObject(expected))
    const names = (...expected: string[]) => expectNames(main, 'ns', expected)
    await main.load([machine(), service()])
    await (
      await start({ namespaces: ['ns'] })
    ).ready

    await main.load([hcp()])
    const first = await main.create(vm())
    await becomes({ metadata: { ownerReferences: [owner('vm-m', first.metadata.uid)] } })
    await main.delete(vm())
    const second = await main.create(vm())
    await becomes({ metadata: { ownerReferences: [owner('vm-m', second.metadata.uid)] } })
    await main.patchStatus(machine(), { status: { phase: 'Deleting' } })
    await becomes({ endpoints: [endpoint('10.0.0.5', false)] })

    await main.patch(slice(), { ports: null, ...labelled({ team: 'a' }) })
    await becomes({ ports: slice().ports, ...labelled({ team: 'a' }) })
    await main.delete(slice())
    await names('lb-m-ipv4')

    const ingress = await main.create(service(named(INGRESS), labelled(null)))
    await names(`${INGRESS}-m-ipv4`, 'lb-m-ipv4')
    await main.delete(ingress)
    await names('lb-m-ipv4')
    await main.patch(service(), DUAL_STACK)
    await names('lb-m-ipv4', 'lb-m-ipv6')
    await main.patch(service(), { spec: { selector: { app: 'shop' } } })
    await names()

    await main.create(service(named('next'), labelled({ [CLUSTER]: 'c2' })))
    await main.patch(hcp(), labelled({ [CLUSTER]: 'c2' }))
    await names('next-m-ipv4')
    await main.delete(machine())
    await names()
  })

  test('a name that is taken is used once it comes free, and a wrong address type is replaced', async () => {
    const here = within('taken')
    const unowned = { metadata: { ownerReferences: null } }
    const theirs = slice(here, unowned, labelled({ [SERVICE]: 'other' }), { ports: [] })
    const wrong = slice(here, unowned, named('lb-m-ipv6'))
    await main.load([
      hcp(here),
      machine(here),
      vm(here),
      service(here, DUAL_STACK),
      service(here, named('other'), labelled(null)),
      theirs,
      wrong,
    ])
    await start({ namespaces: ['taken'] })
    await eventually(async () => expect(await main.get(wrong)).toMatchObject({ addressType: 'IPv6' }))
    expect(await main.get(theirs)).toMatchObject(labelled({ [SERVICE]: 'other' }))
    await main.delete(theirs)
    await eventually(async () => expect(await main.get(theirs)).toMatchObject(labelled({ [SERVICE]: 'lb' })))
  })

  test.each([
    [
      'configured',
      { config: { 'endpoint-slices': { hostedControlPlane: { namespace: 'configured', name: 'hcp' } } } },
    ],
    ['confined', { namespaces: ['confined'] }],
  ])('a separate infra cluster needs rights in one namespace of each cluster: %s', async (user, options) => {
    const far = `${user}-infra`
    const [here, there] = [within(user), within(far)]
    await main.load([
      hcp(here, runningIn(far)),
      machine(here),
      ...role(user, user, [
        ['hypershift.openshift.io', 'hostedcontrolplanes'],
        ['cluster.x-k8s.io', 'machines'],
      ]),
    ])
    await infra.load([
      vm(there),
      service(there),
      slice(there, named('gone-m-ipv4'), labelled({ [SERVICE]: 'gone' })),
      ...role(user, far, [
        ['kubevirt.io', 'virtualmachines'],
        ['', 'services', 'get'],
        ['discovery.k8s.io', 'endpointslices', 'create', 'patch', 'delete'],
      ]),
    ])
    const clusters = {
      infra: await loadKubeConfig({ file: infra.kubeconfigFor(user) }),
      main: await loadKubeConfig({ file: main.kubeconfigFor(user) }),
    }
    await start({ ...options, user, clusters })
    await expectNames(infra, far, ['lb-m-ipv4'])
    await main.patchStatus(machine(here), at('10.0.0.6'))
    await eventually(async () =>
      expect(await infra.get(slice(there))).toMatchObject({ endpoints: [endpoint('10.0.0.6')] }),
    )

    const reached = async (server: RealApiServer) =>
      new Set(
        (await server.requests())
          .filter((one) => one.user === user && one.resource)
          .map((one) => `${one.namespace}/${one.resource}`),
      )
    expect(await reached(main)).toEqual(new Set([`${user}/hostedcontrolplanes`, `${user}/machines`]))
    expect(await reached(infra)).toEqual(
      new Set([`${far}/virtualmachines`, `${far}/services`, `${far}/endpointslices`]),
    )
  })

  test('the API server accepts the slices for any addresses', async () => {
    const here = within('addresses')
    const lists = fc.sample(fc.array(addressText, { minLength: 1, maxLength: 4 }), { seed: 1, numRuns: 150 })
    await main.load([
      hcp(here),
      vm(here),
      service(here, DUAL_STACK),
      ...lists.map((texts, i) => machine(here, named(`m${i}`), at(...texts))),
    ])
    await start({ namespaces: ['addresses'] })
    const expected = lists.flatMap((texts, i) =>
      (['IPv4', 'IPv6'] as const).map((family) => {
        const [address] = texts.flatMap((text) => canonical(text, family) ?? [])
        return [`lb-m${i}-${family.toLowerCase()}`, address ? [endpoint(address)] : null]
      }),
    )
    await eventually(async () => {
      const stored = (await slicesIn(main, 'addresses')).map(({ metadata, endpoints }) => [
        metadata.name,
        endpoints,
      ])
      expect(Object.fromEntries(stored)).toEqual(Object.fromEntries(expected))
    })
    expect(
      (await writesBy(main)).filter(({ namespace, code }) => namespace === 'addresses' && code !== 201),
    ).toEqual([])
  })
})
