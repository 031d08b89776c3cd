import type { ServerResponse } from 'node:http'
import { onboardingHandlers } from '@purekube/openstack'
import { mockServer } from '@purekube/e2e/loopback'

export const PASSWORD = 'hunter"2'

export const login = {
  OS_USERNAME: 'operator',
  OS_PASSWORD: PASSWORD,
  OS_USER_DOMAIN_NAME: 'Default',
  OS_PROJECT_ID: 'admin-project',
}

/** A status and a body, or whatever else the server is to do. */
export type Canned = [status: number, body?: unknown] | ((response: ServerResponse) => unknown)

/** Keystone and the services on loopback. Tokens are issued as needed, and other replies come from a script. */
export async function fakeCloud(scheme = 'http') {
  const replies: Canned[] = []
  const tokenReplies: Canned[] = []
  const isLogin = ({ url }: { url?: string }) => url === '/identity/v3/auth/tokens'
  const { requests, host } = await mockServer((response, request) => {
    const next = isLogin(request) ? (tokenReplies.shift() ?? [201, { token }]) : (replies.shift() ?? [599])
    if (typeof next === 'function') return next(response)
    const [status, body = ''] = next
    const headers = isLogin(request) ? { 'x-subject-token': `token-${requests.filter(isLogin).length}` } : {}
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body))
  }, scheme)

  const root = `${scheme}://${host}`
  const service = (type: string, path: string) => ({
    type,
    endpoints: [
      { interface: 'internal', region_id: 'one', url: `${root}/internal${path}` },
      { interface: 'public', region_id: 'one', url: root + path },
      { interface: 'public', region: 'two', url: `${root}/two${path}` },
    ],
  })
  const catalog = [
    service('compute', '/nova/'),
    service('image', '/glance'),
    service('network', '/neutron/v2.0/'),
  ]
  const token = { project: { id: 'test-project' }, catalog }
  const env = { ...login, OS_AUTH_URL: `${root}/identity/` }

  return {
    root,
    env,
    requests,
    replies,
    tokenReplies,
    logins: () => requests.filter(isLogin).map(({ body }) => JSON.parse(body).auth),
    calls: () => requests.filter((one) => !isLogin(one)),
    /** Gives a function that performs a query or command, with the replies that it is to meet. */
    async connect(
      settings?: unknown,
      variables: Record<string, string | undefined> = env,
      folders: string[] = [],
    ) {
      const handlers = await onboardingHandlers(settings, { env: variables, folders })
      const stop = new AbortController()
      const perform = (name: string, input: unknown, ...script: Canned[]) => {
        replies.push(...script)
        return handlers[name === 'enableHa' ? 1 : 0]!.perform(name, input, stop)
      }
      return Object.assign(perform, { stop })
    },
  }
}

export const NO_AGGREGATES: Canned = [200, { aggregates: [] }]
export const NO_FLAVORS: Canned = [200, { flavors: [] }]

export const NEW_SERVER = {
  name: 'vm',
  zone: 'zone-a',
  host: 'n1',
  flavorId: 'f',
  imageId: 'i',
  networkId: 'n',
  volume: { type: 'ssd', sizeGiB: 64, bus: 'virtio' },
}

export const failureOf = (attempt: Promise<unknown>) =>
  attempt.then(
    () => Promise.reject(new Error('it did not fail')),
    ({ message, cause }: Error) => ({ message, cause: String(cause) }),
  )
