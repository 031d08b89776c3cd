import { afterEach, describe, expect, test } from '@jest/globals'
import { InputError, manifests, type ManifestsOptions } from '@purekube/adapter'
import { grants, manages, reads, writes, type Manifest, type PolicyRule, type Use } from '@purekube/core'
import { load } from 'js-yaml'
import { posix, relative } from 'node:path'
import { write } from '@purekube/e2e/loopback'
import { gallery, ConfigMap, Pod } from './gallery.js'

const deploy = (options: Partial<ManifestsOptions> = {}, uses?: Use[]) =>
  manifests(gallery(uses), { namespace: 'home', image: 'gallery:1', ...options })

const rules = (objects: Manifest[]) =>
  objects.flatMap(({ metadata, rules = [] }) =>
    (rules as unknown as PolicyRule[]).map(({ resources, verbs, resourceNames }) =>
      [metadata.namespace ?? 'cluster', resources, verbs, ...(resourceNames ? [resourceNames] : [])].join(
        ' ',
      ),
    ),
  )

const LEASE = ['home leases create', 'home leases get,update purekube-gallery']

function parts(objects: Manifest[]) {
  const { template } = JSON.parse(JSON.stringify(objects.at(-1)?.spec))
  return {
    data: objects.at(-2)?.data as Record<string, string>,
    template,
    container: template.spec.containers[0],
  }
}

afterEach(() => void delete process.env.GALLERY_TOKEN)

describe('RBAC', () => {
  test('is cluster-wide when everything is watched, without rules that a wider one covers', () => {
    expect(rules(deploy())).toEqual([
      'cluster configmaps create,get,list,watch',
      'cluster configmaps delete,patch one,two',
      'cluster nodes get,list,watch',
      'cluster nodes/finalizers update',
      'cluster pods get,list,watch',
      'cluster pods/status patch',
      'default events create,patch',
      ...LEASE,
    ])
  })

  test('stays in the watched namespaces, but for cluster-scoped kinds', () => {
    expect(rules(deploy({ watchNamespaces: ['a'] }))).toEqual([
      'cluster nodes get,list,watch',
      'cluster nodes/finalizers update',
      'a configmaps create,get,list,watch',
      'a configmaps delete,patch one,two',
      'a pods get,list,watch',
      'a pods/status patch',
      'default events create,patch',
      ...LEASE,
      'kube-system configmaps get,list,watch',
    ])
  })

  test('is cluster-wide for namespaces that are found at run time', () => {
    const found = reads(ConfigMap, {
      *namespaces() {
        return []
      },
    })
    expect(rules(deploy({ watchNamespaces: ['a'] }, [found]))).toEqual([
      'cluster configmaps get,list,watch',
      ...LEASE,
    ])
  })

  test('takes an empty list of names or namespaces for none, not for all', () => {
    const uses = [writes(ConfigMap, ['patch'], { names: [] }), manages(Pod, { namespaces: [] })]
    expect(rules(deploy({}, uses))).toEqual(['cluster configmaps get,list,watch', ...LEASE])
  })

  test('of a grant follows the watched namespaces, unless its scope is the cluster', () => {
    const rule = (resource: string) => ({ apiGroups: [''], resources: [resource], verbs: ['get'] })
    const uses = [grants(rule('pods/log')), grants(rule('nodes/proxy'), { scope: 'Cluster' })]
    expect(rules(deploy({ watchNamespaces: ['a'] }, uses))).toEqual([
      'cluster nodes/proxy get',
      'a pods/log get',
      ...LEASE,
    ])
  })

  test('refuses a wildcard', () => {
    expect(() => deploy({}, [grants({ apiGroups: [''], resources: ['pods'], verbs: ['*'] })])).toThrow(
      'wildcard',
    )
  })

  test('of a second cluster goes to that cluster', () => {
    const clusters = { infra: 'infra-access' }
    expect(rules(deploy({ clusters })).join()).not.toContain('pods')
    expect(parts(deploy({ clusters })).container.args).toContain('infra=/var/run/purekube/infra/kubeconfig')
    const there = deploy({ clusters, forCluster: 'infra' })
    expect(there.map(({ kind }) => kind)).toEqual(['ServiceAccount', 'ClusterRole', 'ClusterRoleBinding'])
    expect(rules(there)).toEqual(['cluster pods get,list,watch', 'cluster pods/status patch'])
  })
})

describe('the Pod', () => {
  test("can share a Go controller's lease", () => {
    const objects = deploy({ leaseName: '1a2b3c.example.com' })
    expect(parts(objects).container.args.join(' ')).toContain('--leader-election-id 1a2b3c.example.com')
    expect(JSON.stringify(objects)).toContain('"resourceNames":["1a2b3c.example.com"]')
  })

  test('runs the controllers with the lease that its role allows', () => {
    expect(parts(deploy({ watchNamespaces: ['a', 'b'] })).container.args.join(' ')).toBe(
      'run gallery --config /etc/purekube/config.yaml --namespace a --namespace b --leader-elect ' +
        '--leader-election-id purekube-gallery --leader-election-namespace home ' +
        '--health-probe-bind-address :8081 --metrics-bind-address :8080',
    )
    const { container } = parts(deploy({ command: ['npx', 'purekube'], arguments: ['./$(A).js'] }))
    expect([...container.command, ...container.args.slice(0, 2)]).toEqual([
      'npx',
      'purekube',
      'run',
      './$$(A).js',
    ])
  })

  test('finds the settings and their files at the same paths, and is replaced when they change', () => {
    const files = [write('a b.json', 'first'), relative('.', write('c', 'second'))]
    const config = { gallery: { files } }
    const { data, container, template } = parts(deploy({ config }))
    const read = (path: string) => {
      const wanted = posix.resolve(container.workingDir, path)
      return data[
        container.volumeMounts.find(({ mountPath }: { mountPath: string }) => mountPath === wanted).subPath
      ]!
    }
    expect(load(read('/etc/purekube/config.yaml'))).toEqual(config)
    expect(files.map(read)).toEqual(['first', 'second'])
    write('c', 'third')
    expect(parts(deploy({ config })).template.metadata).not.toEqual(template.metadata)
  })

  test('needs a variable that the settings read from a Secret, and its value is not copied', () => {
    expect(parts(deploy()).container).not.toHaveProperty('env')
    process.env.GALLERY_TOKEN = 'hunter2'
    expect(JSON.stringify(deploy())).not.toContain('hunter2')
    expect(parts(deploy()).container.env).toEqual([
      {
        name: 'GALLERY_TOKEN',
        valueFrom: { secretKeyRef: { name: 'purekube-gallery-env', key: 'GALLERY_TOKEN' } },
      },
    ])
    expect(parts(deploy({ env: { GALLERY_TOKEN: 'open' } })).container.env).toEqual([
      { name: 'GALLERY_TOKEN', value: 'open' },
    ])
  })

  test('takes credentials for an outside system from a Secret', () => {
    expect(parts(deploy()).container.envFrom).toEqual([
      { secretRef: { name: 'purekube-gallery-env', optional: true } },
    ])
    expect(parts(deploy({ envSecret: 'cloud' })).container.envFrom).toEqual([
      { secretRef: { name: 'cloud', optional: false } },
    ])
    expect(parts(deploy({}, [])).container).not.toHaveProperty('envFrom')
  })
})

test('long names are cut to fit a label, whatever their order', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((letter) => gallery([], letter.repeat(60)))
  const nameOf = (...controllers: (typeof a)[]) =>
    manifests(controllers as never, { namespace: 'home', image: 'i' })[0]?.metadata.name
  expect(nameOf(a, b)).toHaveLength(63)
  expect(nameOf(a, b)).toBe(nameOf(b, a))
  expect(nameOf(a, b)).not.toBe(nameOf(a, c))
})

test.each<[Partial<ManifestsOptions>, string]>([
  [{ namespace: 'A' }, 'namespace "A" is not valid'],
  [{ image: '' }, 'the image "" is not valid'],
  [{ name: 'a.b' }, 'the name "a.b" is not valid'],
  [{ envSecret: 'A' }, 'the Secret name "A" is not valid'],
  [{ secretMounts: { cloud: 'etc' } }, 'absolute directory'],
  [{ clusters: { other: 'x' } }, 'unknown cluster "other"'],
  [{ forCluster: 'infra' }, 'cluster "infra" has no Secret'],
  [{ config: { gallery: { files: [write('large', 'x'.repeat(2 ** 20))] } } }, 'a ConfigMap holds 1 MiB'],
])('bad input %# is refused', (options, message) => {
  expect(() => deploy(options)).toThrow(InputError)
  expect(() => deploy(options)).toThrow(message)
})
