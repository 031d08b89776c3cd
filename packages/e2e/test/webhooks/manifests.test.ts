import { expect, test } from '@jest/globals'
import { crds, manifests } from '@purekube/adapter'
import { admission, conversion, group, kind, matchesSelector, reads, webhooks } from '@purekube/core'
import { Node, Pod } from '@purekube/core/kinds/core'
import { spawnCli } from '@purekube/e2e/cluster'
import { authority, write } from '@purekube/e2e/loopback'
import { loadAll } from 'js-yaml'
import { Cache, caches, OldCache, rules, versions } from './operator.js'

const options = { namespace: 'ops', image: 'example.com/caches:1' }
const last = (objects, kind) => objects.findLast((one) => one.kind === kind)
const validating = (controllers, more = {}) =>
  last(manifests(controllers, { ...options, ...more }), 'ValidatingWebhookConfiguration')
const validate = () => []

test.each(['caches', '1'.repeat(63)])('everything that is printed for %s refers to the rest', (name) => {
  const objects = manifests(caches, { ...options, name })
  const [service, certificate, deployment, mutating] = [
    'Service',
    'Certificate',
    'Deployment',
    'MutatingWebhookConfiguration',
  ].map((kind) => last(objects, kind))
  const [crd] = crds(caches, { namespace: 'ops', name })
  const target = { namespace: 'ops', name: service.metadata.name, port: service.spec.ports[0].port }
  expect(target.name).toMatch(/^[a-z][-a-z0-9]{0,62}$/)
  expect(mutating.webhooks[0].clientConfig).toEqual({
    service: { ...target, path: '/mutate-example-com-v1-cache' },
  })
  expect(crd.spec.conversion.webhook.clientConfig).toEqual({ service: { ...target, path: '/convert' } })
  for (const { metadata } of [crd, mutating])
    expect(metadata.annotations).toEqual({
      'cert-manager.io/inject-ca-from': `ops/${certificate.metadata.name}`,
    })
  expect(certificate.spec.dnsNames).toEqual([`${target.name}.ops.svc`])

  const { metadata, spec } = deployment.spec.template
  const [{ ports, args, volumeMounts }] = spec.containers
  expect(service.spec.selector).toEqual(metadata.labels)
  expect(ports).toContainEqual({ name: service.spec.ports[0].targetPort, containerPort: 9443 })
  const volume = spec.volumes.find(({ secret }) => secret?.secretName === certificate.spec.secretName)
  expect(args.slice(-2)).toEqual([
    '--webhook-cert-path',
    volumeMounts.find(({ name }) => name === volume.name).mountPath,
  ])
})

test("a Secret of the user's needs its CA, of which only the certificates are printed", () => {
  const own = { webhookSecret: 'tls', webhookCa: `${authority.key}\n${authority.cert}` }
  const objects = manifests(caches, { ...options, ...own })
  expect(JSON.stringify(objects)).not.toContain('cert-manager')
  expect(atob(validating(caches, own).webhooks[0].clientConfig.caBundle).trim()).toBe(authority.cert.trim())
  expect(() => validating(caches, { webhookSecret: 'tls' })).toThrow('give both')
  expect(() => validating(caches, { ...own, webhookCa: authority.key })).toThrow('holds no certificate')
  expect(() => validating(caches, { ...own, webhookCa: authority.cert.slice(0, 99) })).toThrow(
    'broken certificate',
  )
})

test('a webhook on a built-in kind spares the operator and the system, unless it names them', () => {
  const key = 'kubernetes.io/metadata.name'
  const reviewed = (subject, namespaceSelector?) => {
    const [webhook] = validating(
      webhooks('w', [admission({ for: subject, validate, namespaceSelector })]),
    ).webhooks
    return ['ops', 'kube-system', 'shop'].filter((name) =>
      matchesSelector(webhook.namespaceSelector ?? {}, { [key]: name }),
    )
  }
  expect(reviewed(Pod)).toEqual(['shop'])
  expect(reviewed(Pod, { matchExpressions: [{ key, operator: 'NotIn', values: ['other'] }] })).toEqual([
    'shop',
  ])
  expect(reviewed(Pod, { matchLabels: { [key]: 'ops' } })).toEqual(['ops'])
  expect(reviewed(Cache)).toEqual(['ops', 'kube-system', 'shop'])
  expect(validating(webhooks('w', [admission({ for: Node, validate })])).webhooks[0].failurePolicy).toBe(
    'Ignore',
  )
})

test('an entry that two members list counts once', () => {
  const both = group('both', [webhooks('a', [rules, versions]), webhooks('b', [rules, versions])])
  expect(validating(both).webhooks).toHaveLength(1)
  expect(() => validating([both, webhooks('c', [admission({ for: Cache, validate })])])).toThrow(
    'two admissions',
  )
  expect(
    validating([both, webhooks('c', [admission({ for: Cache, validate, name: 'c' })])]).webhooks,
  ).toHaveLength(2)
})

test('crds stores the hub, and refuses a version that cannot be converted', () => {
  const { up, down } = versions.versions[0]
  const backwards = webhooks('w', [
    conversion({ hub: OldCache, versions: [{ kind: Cache, up: down, down: up }] }),
  ])
  expect(crds(backwards, { namespace: 'ops' })[0]?.spec).toMatchObject({
    versions: [
      { name: 'v1beta1', storage: true },
      { name: 'v1', storage: false },
    ],
  })
  expect(() => crds(backwards)).toThrow('Cache has a conversion, so give the namespace')
  const Stray = kind({ apiVersion: 'example.com/v2', kind: 'Cache', plural: 'caches', scope: 'Namespaced' })
  expect(() => crds({ ...backwards, uses: () => [versions, reads(Stray)] }, { namespace: 'ops' })).toThrow(
    'Cache v2 is used, and its conversion lacks it',
  )
})

test('the command passes the flags of webhooks on', async () => {
  const module = write(
    'policy.mjs',
    `import { admission, conversion, kind, webhooks } from '${new URL('../../../core/dist/index.js', import.meta.url)}'
    const [hub, old] = ['v1', 'v1beta1'].map((version) =>
      kind({ apiVersion: 'example.com/' + version, kind: 'Cache', plural: 'caches', scope: 'Cluster', crd: {} }))
    export default webhooks('policy', [
      admission({ for: hub, validate: () => [] }),
      conversion({ hub, versions: [{ kind: old, up: () => ({}), down: () => ({}) }] }),
    ])`,
  )
  const print = async (verb, ...more) => {
    const flags = ['-n', 'ops', '--name', 'east', '--webhook-ca', authority.certFile, ...more]
    const { stdout, stderr } = await spawnCli([verb, module, ...flags]).exited
    expect(stderr).toBe('')
    return loadAll(stdout)
  }
  const [[crd], objects] = await Promise.all([
    print('crds'),
    print('manifests', '--image', 'i', '--webhook-secret', 'tls'),
  ])
  const client = { service: { namespace: 'ops', name: 'east-webhook' }, caBundle: expect.any(String) }
  expect(crd.spec.conversion.webhook.clientConfig).toMatchObject(client)
  expect(objects.at(-1).webhooks[0].clientConfig).toMatchObject(client)
})
