import { describe, expect, test } from '@jest/globals'
import type { JsonObject, Manifest } from '@purekube/core'
import {
  adhering,
  after,
  at,
  CA,
  containersOf,
  edited,
  gatesFor,
  IMAGES,
  inputs,
  N,
  named,
} from './support.js'
import { NO_HEALTH_CHECKS, PLATFORMS, trustedCa, V, type Container, type Given } from './support.js'

const BASE = [
  '--logtostderr=true',
  '--v=3',
  '--leader-elect=true',
  '--leader-elect-lease-duration=120s',
  `--namespace=${N}`,
]
const MODERN = adhering({ type: 'Modern' })
const TLS = '--tls-min-version=VersionTLS13'
const GATES = '--feature-gates=AWSDedicatedHosts=false,MachineAPIMigration=true'
const gates = [gatesFor(V, ['MachineAPIMigration'], ['AWSDedicatedHosts'])]

const byName = (objects: readonly Manifest[]): Record<string, Container> =>
  Object.fromEntries(
    objects.flatMap((object) => containersOf(object) ?? []).map((container) => [container.name, container]),
  )

const containers = (given: Given = {}, settings?: object, images?: object) =>
  byName(after(inputs(given), settings, images))

const webhooksOf = (objects: readonly Manifest[]) =>
  objects.flatMap((one) => at<JsonObject[]>(one, 'webhooks') ?? [])

describe.each(PLATFORMS)('on %s', (platform) => {
  const objects = after(inputs({ platform, gates, apiServer: MODERN }), { enablePprof: true })
  const provider = `images.example/${platform.toLowerCase()}:1`

  test('the provider gets its image and arguments', () => {
    const extra: Record<string, string[]> = {
      AWS: ['--enable-pprof', '--pprof-bind-address=127.0.0.1:6061'],
      Azure: ['--max-concurrent-reconciles=10'],
      GCP: ['--max-concurrent-reconciles=10'],
      BareMetal: [TLS],
    }
    const args = [...BASE, GATES, ...(extra[platform] ?? [])]
    expect(byName(objects)['machine-controller']).toMatchObject({ image: provider, args })
    expect('kube-rbac-proxy-machine-pprof' in byName(objects)).toBe(platform === 'AWS')
  })

  test('the termination handler runs only where instances can be interrupted', () => {
    const wanted = ['AWS', 'Azure', 'GCP'].includes(platform)
    expect(byName(objects)['termination-handler']?.image).toBe(wanted ? provider : undefined)
  })

  test('the metal3 webhooks are for bare metal only', () => {
    const names = ['machine-api', ...(platform === 'BareMetal' ? ['machine-api-metal3-remediation'] : [])]
    const found = objects.filter((one) => one.webhooks).map(({ metadata }) => metadata.name)
    expect(found).toEqual([...names, ...names])
  })
})

describe('the Deployment', () => {
  test('has its containers in order, each with its image and arguments', () => {
    const all = containersOf(
      named(after(inputs({ gates, apiServer: MODERN }), { enablePprof: true }), 'Deployment'),
    )
    const proxy = (name: string, port: number, upstream: number) => ({
      name: `kube-rbac-proxy-${name}`,
      image: IMAGES.kubeRBACProxy,
      ports: [{ name, containerPort: port }],
      args: [
        `--secure-listen-address=0.0.0.0:${port}`,
        `--upstream=http://localhost:${upstream}`,
        ...[/^--config-file=/, /^--tls-cert-file=/, /^--tls-private-key-file=/].map((flag) =>
          expect.stringMatching(flag),
        ),
        TLS,
        '--logtostderr=true',
        '--v=3',
      ],
    })
    expect(all).toMatchObject([
      { name: 'machineset-controller', image: IMAGES.machineAPIOperator, args: [...BASE, GATES, TLS] },
      { name: 'machine-controller' },
      { name: 'nodelink-controller', image: IMAGES.machineAPIOperator, args: BASE },
      { name: 'machine-healthcheck-controller', image: IMAGES.machineAPIOperator, args: BASE },
      proxy('machineset-mtrc', 8442, 8082),
      proxy('machine-mtrc', 8441, 8081),
      proxy('mhc-mtrc', 8444, 8083),
      proxy('machine-pprof', 6060, 6061),
    ])
  })

  test('loses the health check controller and its proxy to the gate, and keeps its volumes', () => {
    const [full, reduced] = [[], [NO_HEALTH_CHECKS]].map((on) => after(inputs({ gates: [gatesFor(V, on)] })))
    const lost = Object.keys(byName(full!)).filter((name) => !(name in byName(reduced!)))
    expect(lost).toEqual(['machine-healthcheck-controller', 'kube-rbac-proxy-mhc-mtrc'])
    const volumes = (objects: readonly Manifest[]) =>
      at(named(objects, 'Deployment'), 'spec.template.spec.volumes')
    expect(volumes(reduced!)).toEqual(volumes(full!))
  })

  test('lists the gates in a fixed order', () => {
    const entry = gatesFor(
      V,
      ['VSphereMultiDisk', 'AzureWorkloadIdentity'],
      ['VSphereHostVMGroupZonal', 'MachineAPIMigration', 'AWSDedicatedHosts'],
    )
    expect(containers({ gates: [entry] })['machine-controller']?.args.at(-1)).toBe(
      '--feature-gates=AWSDedicatedHosts=false,AzureWorkloadIdentity=true,MachineAPIMigration=false,VSphereHostVMGroupZonal=false,VSphereMultiDisk=true',
    )
  })

  test('has no gates argument when none is listed, and no pprof unless it is asked for', () => {
    expect(containers()['machine-controller']?.args).toEqual(BASE)
    expect(containers()['kube-rbac-proxy-machine-pprof']).toBeUndefined()
  })

  test.each([
    [
      ['AES128-SHA', 'AES256-SHA'],
      'VersionTLS11',
      [
        '--tls-cipher-suites=TLS_RSA_WITH_AES_128_CBC_SHA,TLS_RSA_WITH_AES_256_CBC_SHA',
        '--tls-min-version=VersionTLS11',
      ],
    ],
    [['unknown'], 'VersionTLS12', ['--tls-min-version=VersionTLS12']],
    [[], undefined, ['--tls-min-version=']],
  ])('turns the ciphers %j from %s into arguments', (ciphers, minTLSVersion, expected) => {
    const apiServer = adhering({ type: 'Custom', custom: { ciphers, minTLSVersion } })
    expect(containers({ apiServer })['machineset-controller']?.args).toEqual([...BASE, ...expected])
  })
})

test('every mount has its volume, and every probe its port', () => {
  for (const workload of after(inputs(), { enablePprof: true }).filter(
    (one) => one.apiVersion === 'apps/v1',
  )) {
    const names = (items: unknown) => ((items ?? []) as JsonObject[]).map(({ name }) => name)
    const mounted = containersOf(workload).flatMap((one) => names(one.volumeMounts))
    expect(new Set(mounted)).toEqual(new Set(names(at(workload, 'spec.template.spec.volumes'))))
    for (const one of containersOf(workload).filter(({ livenessProbe }) => livenessProbe)) {
      expect(names(one.ports)).toContain(at(one, 'livenessProbe.httpGet.port'))
    }
  }
})

describe('the proxy', () => {
  const envOf = (objects: readonly Manifest[]) =>
    Object.fromEntries(
      Object.values(byName(after(objects))).flatMap(({ name, env }) =>
        env ? [[name, env.map((one) => (one.value ? `${one.name}=${one.value}` : one.name))]] : [],
      ),
    )

  test('reaches every controller first, and no kube-rbac-proxy', () => {
    const proxy = ['HTTP_PROXY=http://a', 'HTTPS_PROXY=http://b', 'NO_PROXY=c']
    expect(envOf(inputs({ proxy: { noProxy: 'c', httpsProxy: 'http://b', httpProxy: 'http://a' } }))).toEqual(
      {
        'machineset-controller': proxy,
        'machine-controller': [...proxy, 'NODE_NAME', `RELEASE_VERSION=${V}`],
        'nodelink-controller': proxy,
        'machine-healthcheck-controller': proxy,
        'termination-handler': [...proxy, 'KUBECONFIG=/var/lib/kubelet/kubeconfig', 'NODE_NAME'],
      },
    )
  })

  test('comes from the non-empty fields of the status, never from the spec', () => {
    const spec = { httpProxy: 'http://unchecked', httpsProxy: 'http://unchecked' }
    const objects = edited(inputs({ proxy: { httpProxy: '', httpsProxy: 'http://b' } }), { Proxy: { spec } })
    expect(envOf(objects)['nodelink-controller']).toEqual(['HTTPS_PROXY=http://b'])
  })

  test('leaves no empty env behind', () => {
    expect(Object.keys(envOf(inputs()))).toEqual(['machine-controller', 'termination-handler'])
  })
})

test('the annotations are where a takeover expects them', () => {
  const objects = after([...inputs(), trustedCa({ a: 'b' })])
  const annotations = (kind: string) =>
    ['metadata', 'spec.template.metadata'].map((path) => at(named(objects, kind), `${path}.annotations`))
  const owned = { 'machine.openshift.io/owned': '' }
  const pod = {
    [CA]: 'L9A_7g==',
    'target.workload.openshift.io/management': '{"effect": "PreferredDuringScheduling"}',
  }
  const scc = 'openshift.io/required-scc'
  expect(annotations('Deployment')).toEqual([{ ...owned, [scc]: 'restricted-v2', [CA]: 'L9A_7g==' }, pod])
  expect(annotations('DaemonSet')).toEqual([owned, { ...pod, [scc]: 'machine-api-termination-handler' }])
})

test.each([
  ['aws:latest', 'Always'],
  ['aws', 'Always'],
  ['images.example:5000/aws', 'Always'],
  ['aws:latest@sha256:00', 'Always'],
  ['images.example:5000/aws:1', 'IfNotPresent'],
  ['aws:latest-1', 'IfNotPresent'],
  ['images.example:5000/aws@sha256:00', 'IfNotPresent'],
])('the image %s is pulled %s', (image, imagePullPolicy) => {
  const all = containers({}, {}, { ...IMAGES, clusterAPIControllerAWS: image })
  expect([all['machine-controller'], all['termination-handler']]).toMatchObject([
    { imagePullPolicy },
    { imagePullPolicy },
  ])
})

test('a provider that the images file lacks has an empty image', () => {
  expect(
    containers({}, {}, { ...IMAGES, clusterAPIControllerAWS: undefined })['machine-controller']?.image,
  ).toBe('')
})

test('each webhook names its own path, resource and operations', () => {
  const rows = webhooksOf(after(inputs({ platform: 'BareMetal' }))).map((one) =>
    [
      'name',
      'clientConfig.service.name',
      'clientConfig.service.path',
      'rules.0.resources',
      'rules.0.operations',
    ]
      .map((path) => at<string>(one, path))
      .join(' '),
  )
  const metal3 = (prefix: string, verb: string) =>
    ['metal3remediation', 'metal3remediationtemplate'].map(
      (kind) =>
        `${prefix}.${kind}.k8s.io machine-api-operator-machine-webhook /${verb}-infrastructure-cluster-x-k8s-io-v1beta1-${kind} ${kind}s CREATE,UPDATE`,
    )
  const machines = (prefix: string, verb: string, operations: string) =>
    ['machine', 'machineset'].map(
      (kind) =>
        `${prefix}.${kind}.machine.openshift.io machine-api-operator-webhook /${verb}-machine-openshift-io-v1beta1-${kind} ${kind}s ${operations}`,
    )
  expect(rows).toEqual([
    ...machines('validation', 'validate', 'CREATE,UPDATE'),
    ...metal3('validation', 'validate'),
    ...machines('default', 'mutate', 'CREATE'),
    ...metal3('default', 'mutate'),
  ])
})

test.each(['AWS', 'BareMetal'])(
  'on %s, another namespace replaces the default one everywhere',
  (platform) => {
    const made = (namespace: string) =>
      JSON.stringify(after([...inputs({ platform }), trustedCa({ a: 'b' }, namespace)], { namespace }))
    expect(made('machines')).toBe(made(N).replaceAll(N, 'machines'))
  },
)
