import { describe, expect, jest, test } from '@jest/globals'
import { existsSync, readFileSync } from 'node:fs'
import type { TLSSocket } from 'node:tls'
import type { KubeConfigCluster, KubeConfigUser } from '../../src/runtime/credentials/cluster-credentials.js'
import { InputError } from '../../src/engine/errors.js'
import {
  attempt,
  authority,
  certificate,
  cleanUps,
  client,
  directory,
  follow,
  mockServer,
  until,
  write,
} from './fixtures.js'

function letCredentialsAge() {
  const now = performance.now.bind(performance)
  const later = jest.spyOn(performance, 'now').mockImplementation(() => now() + 11_000)
  cleanUps.push(() => later.mockRestore())
}

async function gate(accepted: { token: string }) {
  const mock = await mockServer((response, { headers, url }) =>
    response
      .writeHead(headers.authorization === `Bearer ${accepted.token}` ? 200 : 401)
      .end(url?.includes('watch') ? '' : '{}'),
  )
  return { ...mock, tokens: () => mock.requests.map(({ headers }) => headers.authorization?.slice(7)) }
}

describe('a token file', () => {
  test('is read again after a 401, for a request and a watch, and the same token is not tried twice', async () => {
    const accepted = { token: 'one' }
    const mock = await gate(accepted)
    const server = client(mock.cluster, { tokenFile: write('token', 'one\n'), token: 'unused' })
    expect(await attempt(server)).toBeNull()
    write('token', (accepted.token = 'two'))
    expect(await attempt(server)).toBeNull()
    write('token', (accepted.token = 'three'))
    expect(await follow(server).ended).toBeNull()
    accepted.token = 'four'
    expect(await attempt(server)).toMatchObject({ code: 401 })
    expect(mock.tokens()).toEqual(['one', 'one', 'two', 'two', 'three', 'three'])
    expect(mock.sockets.length).toBe(1)
  })

  test('is read again after a few seconds', async () => {
    const mock = await mockServer()
    const server = client(mock.cluster, { authProvider: { config: { tokenFile: write('token', 'one') } } })
    await attempt(server)
    write('token', 'two')
    await attempt(server)
    letCredentialsAge()
    await attempt(server)
    expect(mock.requests.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer one',
      'Bearer one',
      'Bearer two',
    ])
  })
})

describe('an exec plugin', () => {
  function plugin(script: string, extra = {}) {
    const log = write('runs', '')
    const args = ['-c', `echo "$KUBERNETES_EXEC_INFO" >> "$LOG"; RUN=$(grep -c . "$LOG"); ${script}`]
    const exec = { command: 'sh', args, env: [{ name: 'LOG', value: log }], ...extra }
    return { user: { exec }, runs: () => readFileSync(log, 'utf8').split('\n').slice(0, -1) }
  }
  const counting = (more = '') => `printf '{"status":{"token":"t%s"${more}}}' $RUN`

  test('runs once for many requests, and once more when its token is rejected', async () => {
    const accepted = { token: 't1' }
    const mock = await gate(accepted)
    const apiVersion = 'client.authentication.k8s.io/v1beta1'
    const { user, runs } = plugin(counting(), { apiVersion, provideClusterInfo: true })
    const server = client(mock.cluster, user)
    const burst = () => Promise.all([1, 2, 3, 4].map(() => attempt(server)))
    await burst()
    letCredentialsAge()
    await burst()
    expect(runs()).toHaveLength(1)
    accepted.token = 't2'
    expect(await burst()).toEqual([null, null, null, null])
    expect(runs()).toHaveLength(2)
    expect(JSON.parse(runs()[0]!)).toEqual({
      apiVersion,
      kind: 'ExecCredential',
      spec: {
        interactive: false,
        cluster: { server: mock.cluster.server, 'certificate-authority-data': btoa(authority.cert) },
      },
    })
  })

  test('gets one second chance per request', async () => {
    const mock = await gate({ token: 'never' })
    expect(await attempt(client(mock.cluster, plugin(counting()).user))).toMatchObject({ code: 401 })
    expect(mock.tokens()).toEqual(['t1', 't2'])
  })

  test('runs again when its token expires', async () => {
    const mock = await mockServer()
    const server = client(
      mock.cluster,
      plugin(counting(`,"expirationTimestamp":"${new Date().toISOString()}"`)).user,
    )
    await attempt(server)
    letCredentialsAge()
    await attempt(server)
    expect(mock.requests[1]?.headers.authorization).toBe('Bearer t2')
  })

  test('that hangs meets the deadline', async () => {
    const server = client((await mockServer()).cluster, plugin('exec sleep 600').user, {
      requestTimeoutSeconds: 0.1,
    })
    expect((await attempt(server))?.message).toContain('the credential plugin sh gave no answer within 0.1 s')
  })

  test('is killed on close, even if it ignores SIGTERM', async () => {
    const file = `${directory}/pid`
    const { user } = plugin(
      `trap '' TERM; echo $$ > "${file}.new"; mv "${file}.new" "${file}"; exec sleep 600`,
    )
    const server = client((await mockServer()).cluster, user)
    const error = attempt(server)
    await until(() => existsSync(file))
    server.close()
    expect(await error).toMatchObject({ type: 'network' })
    await until(() => {
      try {
        return !process.kill(Number(readFileSync(file, 'utf8')), 0)
      } catch {
        return true
      }
    })
  })

  test.each([
    ['echo hunter2; echo please log in >&2; exit 3', {}, /plugin sh failed \(3\). please log in$/],
    ['echo hunter2', {}, /plugin sh: status: expected an object, found nothing$/],
    [`echo '{"status":{}}'`, {}, /gave no token or certificate$/],
    ['', { command: `${directory}/absent`, installHint: 'Install\nit' }, /absent was not found. Install it$/],
  ])('that fails is explained, and its output is not quoted: %s', async (script, extra, message) => {
    const error = await attempt(client((await mockServer()).cluster, plugin(script, extra).user))
    expect(error?.message).toMatch(message)
    expect(error?.message).not.toContain('hunter2')
  })
})

describe('TLS', () => {
  test('a renewed client certificate gets new sockets, and the old ones close', async () => {
    const names: unknown[] = []
    const mock = await mockServer((response, { socket }) => {
      names.push((socket as TLSSocket).getPeerCertificate().subject.CN)
      response.end('{}')
    })
    const [first, second] = [await certificate('first'), await certificate('second')]
    const server = client(mock.cluster, first)
    await attempt(server)
    write('first.crt', second.cert)
    write('first.key', second.key)
    letCredentialsAge()
    await attempt(server)
    await until(() => mock.requests[0]?.socket.destroyed === true)

    const status = { clientCertificateData: authority.cert, clientKeyData: authority.key }
    await attempt(
      client(mock.cluster, { exec: { command: 'cat', args: [write('out', JSON.stringify({ status }))] } }),
    )
    expect(names).toEqual(['first', 'second', 'api.test'])
  })

  test.each([
    [{ caFile: undefined, caData: btoa(authority.cert) }, /^ok$/],
    [{ caFile: undefined }, /self.signed/],
    [{ caFile: undefined, skipTLSVerify: true }, /^ok$/],
    [{ tlsServerName: 'api.test' }, /^ok$/],
    [{ tlsServerName: 'other.test' }, /altnames/],
    [{ tlsServerName: '127.0.0.1' }, /^ok$/],
    [{ tlsServerName: '127.0.0.2' }, /altnames/],
  ])('the server is verified as the cluster says, case %#', async (settings, outcome) => {
    const error = await attempt(client({ ...(await mockServer()).cluster, ...settings }))
    expect(error?.message ?? 'ok').toMatch(outcome)
  })
})

test('impersonation and basic authentication are sent', async () => {
  const mock = await mockServer()
  const as = {
    impersonateUser: 'ci',
    impersonateUid: '1',
    impersonateGroups: ['a', 'b'],
    impersonateExtra: { 'x/y': ['z'] },
  }
  await attempt(client(mock.cluster, { ...as, username: 'u', password: 'p' }))
  expect(mock.requests[0]?.headersDistinct).toMatchObject({
    authorization: [`Basic ${btoa('u:p')}`],
    'impersonate-user': ['ci'],
    'impersonate-uid': ['1'],
    'impersonate-group': ['a', 'b'],
    'impersonate-extra-x%2fy': ['z'],
  })
})

const server = 'https://api.test'
test.each<[KubeConfigCluster | null, KubeConfigUser, string]>([
  [null, {}, 'no cluster for context "test"'],
  [{ server: 'https://' }, {}, 'server is not a URL'],
  [{ server, proxyUrl: 'socks5://proxy.test' }, {}, 'SOCKS is not supported'],
  [{ server, caData: 'AAAA' }, {}, 'certificate authority data is not PEM'],
  [{ server: 'http://api.test' }, { token: 't' }, 'over plain HTTP'],
  [{ server }, { tokenFile: `${directory}/absent` }, 'absent: no such file'],
  [{ server }, { token: 'a\nb' }, 'not one line'],
  [{ server }, { certFile: authority.certFile }, 'must be given together'],
  [
    { server },
    { certFile: authority.certFile, keyFile: authority.certFile },
    'cannot use the client certificate',
  ],
  [{ server }, { impersonateGroups: ['a'] }, 'need a user'],
  [{ server }, { exec: {} }, 'command: expected a string, found nothing'],
  [{ server }, { exec: { command: 'login', interactiveMode: 'Always' } }, 'needs a terminal'],
  [{ server }, { authProvider: { name: 'gcp' } }, '"gcp" is not supported'],
])('a configuration that cannot work is refused at once, case %#', (cluster, user, message) => {
  expect(() => client(cluster, user)).toThrow(InputError)
  expect(() => client(cluster, user)).toThrow(message)
})
