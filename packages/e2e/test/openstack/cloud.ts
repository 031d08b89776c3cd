// The real cloud that the PUREKUBE_TEST_* variables name. No other credentials are ever read.
import { execSync } from 'node:child_process'
import { resolve } from 'node:path'
import { loadConfig } from '@purekube/adapter'
import { resolveConfig } from '@purekube/adapter/internal/config'
import type { JsonObject } from '@purekube/core'
import { onboarding, type OnboardingConfig } from '@purekube/core/onboarding'
import { eventually } from '@purekube/testkit'
import type { Request } from '../../../openstack/src/client/http.js'
import { expectStatus } from '../../../openstack/src/client/replies.js'
import { Session } from '../../../openstack/src/client/session.js'
import { loadCredentials } from '../../../openstack/src/credentials/credentials.js'

const REQUIRED = ['CLOUDS_FILE', 'CLOUD', 'HOSTS', 'BREAK', 'REPAIR'].map((name) => `PUREKUBE_TEST_${name}`)

const missing = REQUIRED.filter((name) => !process.env[name])
if (missing.length > 0)
  throw new Error(`This test changes a real cloud. Set ${missing.join(', ')}: see docs/openstack.md.`)

const [file = '', cloud = '', hostList = '', breakCommand = '', repairCommand = ''] = REQUIRED.map(
  (name) => process.env[name],
)
const { PUREKUBE_TEST_CONFIG: configFile } = process.env

export const hosts = hostList.split(',') as [string, string]
if (new Set(hosts).size !== 2)
  throw new Error('PUREKUBE_TEST_HOSTS must be two spare hosts, such as node1,node10')

export const env = {
  OS_CLOUD: cloud,
  OS_CLIENT_CONFIG_FILE: resolve(file),
  OS_CLIENT_SECURE_FILE: resolve(file),
}

/** Starts the name of every aggregate and server that the test makes. It removes no others. */
export const MARK = 'purekube-test'
export const ZONE = `${MARK}-zone`
export const FENCE = `${MARK}-fence`

export const settings = {
  ...(configFile && ((await loadConfig(configFile)).onboarding as object)),
  testAggregateName: FENCE,
  testPrefixName: MARK,
  waitSeconds: 2,
}

export const config = resolveConfig(onboarding, settings, () => undefined) as OnboardingConfig
export const credentials = await loadCredentials(env, [])
export const signal = new AbortController().signal
export const PATIENCE = { timeoutSeconds: 600 }

const shell = (command: string) => (host: string) =>
  void execSync(command, { env: { ...process.env, HOST: host } })
export const breakGuests = shell(breakCommand)
export const repairGuests = shell(repairCommand)

const admin = new Session(credentials, credentials.scope, { timeoutSeconds: 60, tls: credentials.tls })

/** Nova, without the handlers under test. */
async function nova<T>(method: Request['method'], path: string, body?: JsonObject) {
  const headers = { 'openstack-api-version': 'compute 2.53' }
  const reply = await admin.call({ service: 'compute', method, path, headers, body }, signal)
  expectStatus(reply, 200, 204, ...(method === 'DELETE' ? [404] : []))
  return (method === 'GET' ? JSON.parse(reply.text) : undefined) as T
}

type Service = { id: string; status: string; forced_down: boolean }

export async function serviceOf(host: string) {
  const { services } = await nova<{ services: Service[] }>(
    'GET',
    `/os-services?binary=nova-compute&host=${host}`,
  )
  if (services[0] === undefined) throw new Error(`Nova has no compute host ${host}`)
  return services[0]
}

const setService = ({ id, status, forced_down }: Service) =>
  nova('PUT', `/os-services/${id}`, { status, forced_down })

const aggregates = async () =>
  (await nova<{ aggregates: { id: number; name: string; hosts: string[] }[] }>('GET', '/os-aggregates'))
    .aggregates

export const aggregatesOf = async (host: string) =>
  (await aggregates()).flatMap(({ name, hosts }) => (hosts.includes(host) ? [name] : [])).sort()

export const testServers = async () =>
  (await nova<{ servers: { id: string }[] }>('GET', `/servers?all_tenants=1&name=%5E${MARK}-`)).servers

async function removeTraces() {
  repairGuests(hosts[1])
  for (const { id } of await testServers()) await nova('DELETE', `/servers/${id}`)
  await eventually(async () => {
    if ((await testServers()).length > 0) throw new Error('test servers are still listed')
  }, PATIENCE)
  for (const { id, hosts } of (await aggregates()).filter(({ name }) => name.startsWith(`${MARK}-`))) {
    for (const host of hosts) await nova('POST', `/os-aggregates/${id}/action`, { remove_host: { host } })
    await nova('DELETE', `/os-aggregates/${id}`)
  }
}

/** Runs a test on hosts that are disabled, forced down and in no aggregate, and then puts them back as they were. */
export async function withNewHosts(body: () => Promise<void>) {
  for (const host of hosts) {
    const foreign = (await aggregatesOf(host)).filter((name) => !name.startsWith(`${MARK}-`))
    if (foreign.length > 0) throw new Error(`${host} is no spare host: it is in ${foreign.join(', ')}`)
  }
  const services = await Promise.all(hosts.map(serviceOf))
  await removeTraces()
  try {
    for (const { id } of services) {
      // Nova tells Placement of a disabled host at once only while it is up. Until then, guests still land on it.
      await setService({ id, status: 'disabled', forced_down: false })
      await setService({ id, status: 'disabled', forced_down: true })
    }
    await body()
  } finally {
    await removeTraces()
    for (const service of services) await setService(service)
  }
}
