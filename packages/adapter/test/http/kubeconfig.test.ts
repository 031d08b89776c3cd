import { describe, expect, test } from '@jest/globals'
import { KubeConfig } from '@kubernetes/client-node'
import { mkdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { ClusterCredentials } from '../../src/runtime/credentials/cluster-credentials.js'
import { connect } from '../../src/runtime/http/connect.js'
import { loadKubeConfig, type LoadKubeConfigOptions } from '../../src/runtime/credentials/kubeconfig.js'
import { InputError } from '../../src/engine/errors.js'
import { attempt, authority, directory, mockServer, write } from './fixtures.js'

const nowhere = join(directory, 'nowhere')
const load = (options: LoadKubeConfigOptions) =>
  loadKubeConfig({ env: {}, home: nowhere, serviceAccountDirectory: nowhere, ...options })

const yaml = (name: string, user = '{}', server = `https://${name}.test`) => `
current-context: ${name}
preferences: null
contexts: [{ name: ${name}, context: { cluster: c, user: u, namespace: ns-${name} } }]
clusters: [{ name: c, cluster: { server: "${server}", certificate-authority: api.test.crt, extensions: null } }]
users: [{ name: u, user: ${user} }]
`

async function useOnce(credentials: ClusterCredentials) {
  const connection = connect(credentials)
  const error = await attempt(connection)
  connection.close()
  expect(error).toBeNull()
  return connection
}

describe('loadKubeConfig', () => {
  test('prefers the file, then KUBECONFIG, then the service account, then the home directory', async () => {
    mkdirSync(join(directory, '.kube'))
    write('.kube/config', yaml('home'))
    write('token', 'pod')
    const pod = { KUBERNETES_SERVICE_HOST: '::1', KUBERNETES_SERVICE_PORT: '6443' }
    const env = { ...pod, KUBECONFIG: write('env', yaml('env')) }
    const server = async (options: LoadKubeConfigOptions) =>
      (await load({ home: directory, serviceAccountDirectory: directory, ...options })).getCurrentCluster()
        ?.server
    expect(await server({ env, file: write('flag', yaml('flag')) })).toBe('https://flag.test')
    expect(await server({ env })).toBe('https://env.test')
    expect(await server({ env: pod })).toBe('https://[::1]:6443')
    expect(await server({ env: pod, context: 'home' })).toBe('https://home.test')
    expect(await server({})).toBe('https://home.test')
  })

  test("uses a Pod's token, authority and namespace", async () => {
    const mock = await mockServer()
    write('token', 'pod')
    write('ca.crt', authority.cert)
    write('namespace', 'system\n')
    const env = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: mock.host.split(':')[1] }
    const connection = await useOnce(await load({ env, serviceAccountDirectory: directory }))
    expect(connection).toMatchObject({ namespace: 'system', host: mock.host })
    expect(mock.requests[0]?.headers.authorization).toBe('Bearer pod')
  })

  test('merges KUBECONFIG: the first definition wins, and missing or empty files add nothing', async () => {
    const env = {
      KUBECONFIG: [nowhere, '', write('empty', ''), write('a', yaml('a')), write('b', yaml('b'))].join(
        delimiter,
      ),
    }
    expect((await load({ env })).getCurrentContext()).toBe('a')
    const b = await load({ env, context: 'b' })
    expect([b.getContextObject('b')?.namespace, b.getCurrentCluster()?.server]).toEqual([
      'ns-b',
      'https://a.test',
    ])
  })

  test('reads tokenFile, as-groups and relative paths, from a file with a BOM and CRLF', async () => {
    const mock = await mockServer()
    write('token', 'from-file')
    const text = yaml('a', '{ tokenFile: token, as: ci, as-groups: [g] }', mock.cluster.server)
    await useOnce(await load({ file: write('config', `\ufeff${text.replaceAll('\n', '\r\n')}`) }))
    expect(mock.requests[0]?.headers).toMatchObject({
      authorization: 'Bearer from-file',
      'impersonate-group': 'g',
    })
  })

  test.each([
    ['./bin/login', join(directory, 'bin/login')],
    ['login', 'login'],
  ])('finds the plugin %s', async (given, command) => {
    const found = await load({
      file: write('config', yaml('a', `{ exec: { command: ${given}, args: [x], env: null } }`)),
    })
    expect(found.getCurrentUser()?.exec).toEqual({ command, args: ['x'] })
  })

  test('leaves OIDC to client-node', async () => {
    const mock = await mockServer()
    const token = `e30.${Buffer.from(JSON.stringify({ exp: 2 ** 33 })).toString('base64url')}.x`
    const user = `{ auth-provider: { name: oidc, config: { id-token: ${token} } } }`
    await useOnce(await load({ file: write('config', yaml('a', user, mock.cluster.server)) }))
    expect(mock.requests[0]?.headers.authorization).toBe(`Bearer ${token}`)
  })

  test.each(['gcp', 'azure'])('leaves %s to client-node, and does not quote its command', async (name) => {
    const mock = await mockServer()
    const loadWith = (config: string) => {
      const user = `{ auth-provider: { name: ${name}, config: { ${config} } } }`
      return load({ file: write('config', yaml('a', user, mock.cluster.server)) })
    }
    await useOnce(await loadWith('access-token: kept, expiry: 2999-01-01T00:00:00Z'))
    expect(mock.requests[0]?.headers.authorization).toBe('Bearer kept')
    const connection = connect(await loadWith('cmd-path: echo, cmd-args: hunter2'))
    expect((await attempt(connection))?.message).toMatch(/auth-provider printed no JSON$/)
    connection.close()
  })

  test.each<[LoadKubeConfigOptions, RegExp]>([
    [{}, /^no kubeconfig: .* not in a cluster$/],
    [{ env: { KUBERNETES_SERVICE_HOST: 'api.test' } }, /no service account token$/],
    [{ env: { KUBECONFIG: nowhere } }, /^no file in KUBECONFIG exists: .*nowhere$/],
    [{ file: nowhere }, /nowhere.*no such file/],
    [{ file: directory }, /purekube-http-.*this is a folder/],
    [{ file: write('broken', 'token: hunter2\n  x: [') }, /broken is not valid YAML \(line 2\)$/],
    [{ file: write('scalar', 'hunter2') }, /scalar: expected an object, found a string$/],
    [{ file: write('cyclic', 'users: &a [*a]') }, /cyclic is not plain data$/],
    [
      { file: write('typed', yaml('a', '{ token: [hunter2] }')) },
      /typed: users\[0\].user.token: expected a string, found a list$/,
    ],
    [{ file: write('blank', '') }, /blank has no current-context/],
    [{ file: write('good', yaml('a')), context: 'b' }, /good has no context "b"$/],
    [{ file: write('userless', yaml('a').replace('name: u', 'name: v')) }, /userless has no user "u"$/],
    [{ file: write('serverless', yaml('a', '{}', '')) }, /serverless has no server for cluster "c"$/],
  ])('explains bad input in one line without secrets, case %#', async (options, message) => {
    const error = await load(options).catch((thrown: unknown) => thrown)
    expect(error).toBeInstanceOf(InputError)
    expect((error as InputError).message).toMatch(message)
    expect((error as InputError).message).not.toMatch(/hunter2|\n/)
  })
})

test.each(['https', 'http'])(
  "the caller's KubeConfig keeps its authenticators over %s, and is left as it was",
  async (scheme) => {
    const mock = await mockServer(undefined, scheme)
    const kubeConfig = new KubeConfig()
    kubeConfig.addAuthenticator({
      isAuthProvider: (user) => user.name === 'u',
      applyAuthentication: (_user, options) =>
        Promise.resolve(void Object.assign(options.headers!, { Authorization: 'Custom x' })),
    })
    kubeConfig.loadFromFile(write('config', yaml('a', '{}', mock.cluster.server)))
    const before = JSON.stringify(kubeConfig)
    const used = useOnce(kubeConfig)
    kubeConfig.setCurrentContext('other')
    expect((await used).namespace).toBe('ns-a')
    kubeConfig.setCurrentContext('a')
    expect([mock.requests[0]?.headers.authorization, JSON.stringify(kubeConfig)]).toEqual([
      'Custom x',
      before,
    ])
  },
)
