import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { TLSSocket } from 'node:tls'
import { describe, expect, test } from '@jest/globals'
import { onboardingHandlers } from '@purekube/openstack'
import { authority, certificate, directory, write } from '@purekube/e2e/loopback'
import { spawnCli } from '@purekube/e2e/cluster'
import { usualFolders } from '../src/credentials/clouds-file.js'
import { failureOf, fakeCloud, login, NO_AGGREGATES, NO_FLAVORS } from '@purekube/e2e/fake-cloud'

type Variables = Record<string, string | undefined>

const user = { name: 'u', domain: { name: 'd' }, password: 'p' }
const byPassword = (user: object, scope: object) => ({
  identity: { methods: ['password'], password: { user } },
  scope,
})

describe('OS_* variables', () => {
  const named = { OS_USERNAME: 'u', OS_PASSWORD: 'p', OS_USER_DOMAIN_NAME: 'd' }

  test.each<[Variables, object]>([
    [
      { ...named, OS_PROJECT_NAME: 'a', OS_PROJECT_DOMAIN_ID: 'e' },
      byPassword(user, { project: { name: 'a', domain: { id: 'e' } } }),
    ],
    [
      { ...named, OS_TENANT_NAME: 'a', OS_PROJECT_ID: '' },
      byPassword(user, { project: { name: 'a', domain: { name: 'd' } } }),
    ],
    [{ ...named, OS_SYSTEM_SCOPE: 'all' }, byPassword(user, { system: { all: true } })],
    [
      { OS_USERNAME: 'u', OS_PASSWORD: 'p', OS_DOMAIN_NAME: 'd' },
      byPassword(user, { domain: { name: 'd' } }),
    ],
    [
      { OS_USER_ID: 'i', OS_PASSWORD: 'p', OS_PROJECT_ID: 'j', OS_PROJECT_NAME: 'a' },
      byPassword({ id: 'i', password: 'p' }, { project: { id: 'j' } }),
    ],
  ])('%j', async (variables, auth) => {
    const cloud = await fakeCloud()
    const perform = await cloud.connect({}, { ...variables, OS_AUTH_URL: `${cloud.root}/identity/v3` })
    await perform('aggregates', {}, NO_AGGREGATES)
    expect(cloud.logins()).toEqual([auth])
  })

  test('a 403 for a token of no project names the scope', async () => {
    const cloud = await fakeCloud()
    const perform = await cloud.connect({}, { ...cloud.env, OS_PROJECT_ID: '', OS_SYSTEM_SCOPE: 'all' })
    cloud.tokenReplies.push([
      201,
      { token: { catalog: [{ type: 'compute', endpoints: [{ interface: 'public', url: cloud.root }] }] } },
    ])
    expect(await failureOf(perform('aggregates', {}, [403]))).toEqual({
      message: 'aggregates: HTTP 403',
      cause: expect.stringContaining('set project_name or project_id'),
    })
  })

  test.each<[Variables, object]>([
    [{ OS_APPLICATION_CREDENTIAL_ID: 'c' }, { id: 'c' }],
    [
      { OS_APPLICATION_CREDENTIAL_NAME: 'c', OS_USER_ID: 'i' },
      { name: 'c', user: { id: 'i' } },
    ],
  ])(
    'an application credential has no scope, and serves as both tokens: %j',
    async (variables, credential) => {
      const cloud = await fakeCloud()
      const perform = await cloud.connect(
        {},
        { ...cloud.env, ...variables, OS_APPLICATION_CREDENTIAL_SECRET: 's' },
      )
      await perform('aggregates', {}, NO_AGGREGATES)
      await perform('flavors', {}, NO_FLAVORS)
      expect(cloud.logins()).toEqual([
        {
          identity: {
            methods: ['application_credential'],
            application_credential: { ...credential, secret: 's' },
          },
        },
      ])
    },
  )

  test.each([
    [{ OS_INTERFACE: 'internal' }, '/internal/nova/os-aggregates'],
    [{ OS_ENDPOINT_TYPE: 'internalURL', OS_REGION_NAME: 'one' }, '/internal/nova/os-aggregates'],
    [{ OS_REGION_NAME: 'two' }, '/two/nova/os-aggregates'],
  ])('%j picks the endpoint', async (variables, url) => {
    const cloud = await fakeCloud()
    const perform = await cloud.connect({}, { ...cloud.env, ...variables })
    await perform('aggregates', {}, NO_AGGREGATES)
    expect(cloud.calls()).toMatchObject([{ url }])
  })
})

describe('clouds.yaml', () => {
  const file = (root: string) => `
common: &common
  region_name: one
clouds:
  other: {}
  mine:
    <<: *common
    endpoint-type: internal
    cacert:
    auth: { auth_url: "${root}/identity", username: u, password: stale, user_domain_name: d, project_id: 007 }
`

  test('is found in the first folder that has one, with secure.yaml laid over it and all values as text', async () => {
    const cloud = await fakeCloud()
    const folders = ['empty', 'first', 'second'].map((name) => join(directory, name))
    for (const folder of folders) mkdirSync(folder)
    write('first/clouds.yml', file(cloud.root))
    write('second/clouds.yaml', 'clouds: {}')
    write('second/secure.yaml', 'clouds: { mine: { auth: { password: 0123 } } }')
    const perform = await cloud.connect({}, { ...login, OS_CLOUD: 'mine' }, folders)
    await perform('aggregates', {}, NO_AGGREGATES)
    expect(cloud.logins()).toEqual([byPassword({ ...user, password: '0123' }, { project: { id: '007' } })])
    expect(cloud.calls()).toMatchObject([{ url: '/internal/nova/os-aggregates' }])
  })

  test('may be named, and leaves the password, region and interface to variables', async () => {
    const cloud = await fakeCloud()
    const OS_CLIENT_CONFIG_FILE = write('named.yaml', file(cloud.root).replace('password: stale,', ''))
    const variables = { OS_PASSWORD: 'p', OS_REGION_NAME: 'two', OS_INTERFACE: 'public' }
    const perform = await cloud.connect({}, { OS_CLOUD: 'mine', OS_CLIENT_CONFIG_FILE, ...variables })
    await perform('aggregates', {}, NO_AGGREGATES)
    expect(cloud.logins()).toEqual([byPassword(user, { project: { id: '007' } })])
    expect(cloud.calls()).toMatchObject([{ url: '/two/nova/os-aggregates' }])
  })

  test.each([undefined, 'two'])(
    "lays a region's values over the cloud's, and expands ~ (%s)",
    async (region) => {
      const cloud = await fakeCloud('https')
      const values = (project_id: string) => ({ cacert: '~/api.test.crt', auth: { project_id } })
      const auth = { auth_url: `${cloud.root}/identity`, user_id: 'i', password: 'p', project_id: 'common' }
      const regions = ['one', 'two'].map((name) => ({ name, values: values(`in-${name}`) }))
      const OS_CLIENT_CONFIG_FILE = write(
        'regions.json',
        JSON.stringify({ clouds: { mine: { auth, regions } } }),
      )
      const env = { OS_CLOUD: 'mine', OS_CLIENT_CONFIG_FILE, OS_REGION_NAME: region, HOME: directory }
      await (
        await cloud.connect({}, env)
      )('aggregates', {}, NO_AGGREGATES)
      expect(cloud.logins()).toMatchObject([{ scope: { project: { id: `in-${region ?? 'one'}` } } }])
    },
  )

  test('has three usual places', () => {
    expect(usualFolders({ HOME: '/home/u' })).toEqual(['.', '/home/u/.config/openstack', '/etc/openstack'])
    expect(usualFolders({ HOME: '/home/u', XDG_CONFIG_HOME: '/x' })[1]).toBe('/x/openstack')
  })
})

describe('TLS', () => {
  async function attempt(variables: Variables) {
    const cloud = await fakeCloud('https')
    const perform = await cloud.connect({}, { ...cloud.env, ...variables })
    return { ...cloud, perform }
  }

  test('an unknown authority gets no password', async () => {
    const { perform, requests } = await attempt({})
    expect((await failureOf(perform('aggregates', {}))).cause).toMatch(/self.signed certificate/)
    expect(requests).toEqual([])
  })

  test.each([{ OS_CACERT: authority.certFile }, { OS_INSECURE: 'True' }])(
    'is trusted on request (%#), but not for HA',
    async (variables) => {
      const { perform, root } = await attempt(variables)
      expect(await perform('aggregates', {}, NO_AGGREGATES)).toEqual([])
      await expect(perform('enableHa', { url: root }, [200])).rejects.toThrow('enableHa: no usable answer')
    },
  )

  test('a client certificate is shown', async () => {
    const { certFile, keyFile } = await certificate('client.test')
    const { perform } = await attempt({ OS_CACERT: authority.certFile, OS_CERT: certFile, OS_KEY: keyFile })
    const answer = await perform('consoleOutput', { id: 'a', lines: 1 }, (response) =>
      response.end(
        JSON.stringify({ output: (response.socket as TLSSocket).getPeerCertificate().subject.CN }),
      ),
    )
    expect(answer).toBe('client.test')
  })
})

describe('bad input is named on one line, without secrets', () => {
  const whole = { ...login, OS_AUTH_URL: 'http://elsewhere.invalid' }
  let files = 0
  const clouds = (text: string) => ({
    ...whole,
    OS_CLOUD: 'mine',
    OS_CLIENT_CONFIG_FILE: write(`${files++}.yaml`, text),
  })

  test.each<[string, Variables]>([
    [
      'missing OS_AUTH_URL, OS_USERNAME, OS_USER_DOMAIN_NAME, OS_PASSWORD, OS_PROJECT_NAME or OS_PROJECT_ID',
      {},
    ],
    ['missing OS_PASSWORD', { ...whole, OS_PASSWORD: '' }],
    ['missing OS_APPLICATION_CREDENTIAL_SECRET', { ...whole, OS_APPLICATION_CREDENTIAL_ID: 'c' }],
    ['missing OS_APPLICATION_CREDENTIAL_ID', { ...whole, OS_AUTH_TYPE: 'v3applicationcredential' }],
    ['OS_AUTH_TYPE must be password or', { ...whole, OS_AUTH_TYPE: 'v3oidcpassword' }],
    ['OS_AUTH_URL must be an http(s) URL', { ...whole, OS_AUTH_URL: 'keystone:5000' }],
    ['URL with no user', { ...whole, OS_AUTH_URL: 'http://u:hunter2@elsewhere.invalid' }],
    ['OS_INTERFACE must be', { ...whole, OS_INTERFACE: 'private' }],
    ['OS_INSECURE must be true or false', { ...whole, OS_INSECURE: 'maybe' }],
    ['absent.pem: cannot be read', { ...whole, OS_CACERT: join(directory, 'absent.pem') }],
    ['OS_CACERT must name a PEM file', { ...whole, OS_CACERT: write('text.pem', 'hunter2') }],
    ['OS_CERT and OS_KEY must be', { ...whole, OS_CERT: authority.certFile }],
    ['there is no clouds.yaml in', { ...whole, OS_CLOUD: 'mine' }],
    [
      'absent.yaml: cannot be read',
      { OS_CLOUD: 'mine', OS_CLIENT_CONFIG_FILE: join(directory, 'absent.yaml') },
    ],
    ['there is no cloud mine (known: a, b)', clouds('clouds: { a: {}, b: {} }')],
    ['there is no cloud mine (known: none)', clouds('')],
    [
      'cloud mine: missing auth_url, user_domain_name, project_name or',
      clouds('clouds: { mine: { auth: { username: u } } }'),
    ],
    ['cloud mine: password must be text', clouds('clouds: { mine: { auth: { password: [hunter2] } } }')],
    ['.yaml:2: not valid YAML', clouds('clouds:\n  password: *hunter2')],
  ])('%s', async (expected, env) => {
    const error = await onboardingHandlers({}, { env, folders: [directory] }).catch((error: Error) => error)
    expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(expected) })
    expect((error as Error).message).not.toMatch(/hunter|\n/)
  })

  test('a setting', async () => {
    await expect(onboardingHandlers({ computeMicroversion: '2.53' }, { env: whole })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining('computeMicroversion'),
    })
  })
})

test('the command exits with status 2 for incomplete credentials, before any request', async () => {
  const { root, env, requests } = await fakeCloud()
  const kubeconfig = {
    'current-context': 'c',
    contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
    clusters: [{ name: 'c', cluster: { server: root } }],
    users: [{ name: 'u', user: {} }],
  }
  const args = ['run', 'onboarding', '--kubeconfig', write('kubeconfig', JSON.stringify(kubeconfig))]
  const outcome = await spawnCli(args, { env: { ...env, OS_PASSWORD: '' }, cwd: directory }).exited
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(/missing OS_PASSWORD\n$/) })
  expect(requests).toEqual([])
})

test.each([
  [{ env: {}, cloud: 'mine' }, 'unknown option "cloud": give OS_* variables in "env"'],
  [{ env: {}, folders: directory }, 'folders must be a list of strings'],
])('a mistaken option is refused (%#)', async (options, message) => {
  await expect(onboardingHandlers({}, options as never)).rejects.toThrow(message)
})
