import { describe, expect, test } from '@jest/globals'
import { failureOf, fakeCloud, NEW_SERVER, type Canned } from '@purekube/e2e/fake-cloud'

const aggregate: Canned = [200, { aggregate: { id: 3 } }]
const listed = { id: 'a', name: 'vm', status: 'ACTIVE', created: '2026-03-02T09:00:00Z' }
const [ADMIN, TEST] = [{ id: 'admin-project' }, { name: 'test', domain: { name: 'cc3test' } }]
const disk = {
  uuid: 'i',
  boot_index: 0,
  source_type: 'image',
  destination_type: 'volume',
  volume_size: 64,
  volume_type: 'ssd',
  disk_bus: 'virtio',
  delete_on_termination: true,
}

type Case = {
  name: string
  input?: object
  as: object
  request: string
  body?: object
  reply: Canned
  answer?: unknown
}

const cases: Case[] = [
  {
    name: 'hypervisors',
    input: { pattern: 'n1' },
    as: ADMIN,
    request: 'GET /nova/os-hypervisors/detail?hypervisor_hostname_pattern=n1 compute 2.53',
    reply: [
      200,
      { hypervisors: [{ id: 'h', hypervisor_hostname: 'n1.test', service: { id: 's', host: 'n1' } }] },
    ],
    answer: [{ id: 'h', hostname: 'n1.test', serviceId: 's', host: 'n1' }],
  },
  {
    name: 'aggregates',
    as: ADMIN,
    request: 'GET /nova/os-aggregates compute 2.95',
    reply: [200, { aggregates: [{ id: 1, name: 'a', hosts: ['n1'], uuid: 'u' }] }],
    answer: [{ id: 1, name: 'a', hosts: ['n1'] }],
  },
  {
    name: 'servers',
    input: { name: 'v m&' },
    as: TEST,
    request: 'GET /nova/servers/detail?name=v%20m%26 compute 2.95',
    reply: [
      200,
      {
        servers: [
          { ...listed, 'OS-EXT-STS:task_state': null, 'OS-SRV-USG:launched_at': null },
          {
            ...listed,
            'OS-EXT-STS:task_state': 'deleting',
            'OS-EXT-SRV-ATTR:hostname': 'guest',
            'OS-SRV-USG:launched_at': '2026-03-02T09:10:00.000000',
          },
        ],
      },
    ],
    answer: [
      listed,
      { ...listed, taskState: 'deleting', hostname: 'guest', launchedAt: '2026-03-02T09:10:00.000Z' },
    ],
  },
  ...[{ message: 'No valid host' }, undefined].map((fault): Case => ({
    name: 'server',
    input: { id: 'a' },
    as: TEST,
    request: 'GET /nova/servers/a compute 2.95',
    reply: [200, { server: { fault } }],
    answer: { fault: fault?.message ?? '' },
  })),
  {
    name: 'consoleOutput',
    input: { id: 'a', lines: 11 },
    as: TEST,
    request: 'POST /nova/servers/a/action compute 2.95',
    body: { 'os-getConsoleOutput': { length: 11 } },
    reply: [200, { output: 'vm login: ' }],
    answer: 'vm login: ',
  },
  {
    name: 'flavors',
    as: TEST,
    request: 'GET /nova/flavors/detail compute 2.95',
    reply: [200, { flavors: [{ id: 'f', name: 'small', ram: 1 }] }],
    answer: [{ id: 'f', name: 'small' }],
  },
  {
    name: 'images',
    input: { name: 'cirros' },
    as: TEST,
    request: 'GET /glance/v2/images?name=cirros&status=active',
    reply: [200, { images: [{ id: 'i', visibility: 'public' }] }],
    answer: [{ id: 'i' }],
  },
  {
    name: 'networks',
    as: TEST,
    request: 'GET /neutron/v2.0/networks?shared=false&project_id=test-project',
    reply: [200, { networks: [{ id: 'n' }] }],
    answer: [{ id: 'n' }],
  },
  ...[undefined, 'zone-a'].map((zone): Case => ({
    name: 'createAggregate',
    input: { name: 'a', zone },
    as: ADMIN,
    request: 'POST /nova/os-aggregates compute 2.95',
    body: { aggregate: { name: 'a', availability_zone: zone } },
    reply: aggregate,
  })),
  ...['add', 'remove'].map((verb): Case => ({
    name: `${verb}Host`,
    input: { aggregateId: 3, host: 'n1' },
    as: ADMIN,
    request: 'POST /nova/os-aggregates/3/action compute 2.95',
    body: { [`${verb}_host`]: { host: 'n1' } },
    reply: aggregate,
  })),
  {
    name: 'enableService',
    input: { serviceId: 's/1' },
    as: ADMIN,
    request: 'PUT /nova/os-services/s%2F1 compute 2.95',
    body: { status: 'enabled', forced_down: false },
    reply: [200, { service: { status: 'enabled' } }],
  },
  {
    name: 'createServer',
    input: NEW_SERVER,
    as: TEST,
    request: 'POST /nova/servers compute 2.95',
    body: {
      server: {
        name: 'vm',
        flavorRef: 'f',
        availability_zone: 'zone-a:n1',
        networks: [{ uuid: 'n' }],
        block_device_mapping_v2: [disk],
      },
    },
    reply: [202, { server: { id: 'a', adminPass: 'root-password' } }],
  },
  {
    name: 'deleteServer',
    input: { id: 'a' },
    as: TEST,
    request: 'DELETE /nova/servers/a compute 2.95',
    reply: [204],
  },
]

describe.each(cases)('$name', ({ name, input = {}, as, request, body, reply, answer }) => {
  test('sends its request with the right token, and gives its answer', async () => {
    const cloud = await fakeCloud()
    const perform = await cloud.connect()
    expect(await perform(name, input, reply)).toEqual(answer)
    expect(cloud.logins().map(({ scope }) => scope)).toEqual([{ project: as }])
    const [{ method, url, headers, body: sent }] = cloud.calls() as [(typeof cloud.requests)[0]]
    expect(`${method} ${url} ${headers['openstack-api-version'] ?? ''}`.trim()).toBe(request)
    expect(headers['x-auth-token']).toBe('token-1')
    expect(sent ? JSON.parse(sent) : undefined).toEqual(body)
  })

  test('fails with a constant text and no repeat, and takes 404 for what it means here', async () => {
    const cloud = await fakeCloud()
    const perform = await cloud.connect()
    for (const status of [302, 409, 503]) {
      const { message, cause } = await failureOf(perform(name, input, [status, 'request req-17']))
      expect(message).toBe(`${name}: HTTP ${status}`)
      expect(cause).toContain('request req-17')
    }
    const outcome = await perform(name, input, [404]).catch((error: Error) => error.message)
    const harmless: Record<string, unknown> = { hypervisors: [], deleteServer: undefined }
    expect(outcome).toEqual(name in harmless ? harmless[name] : `${name}: HTTP 404`)
    expect(cloud.calls()).toHaveLength(4)
  })
})

describe('enableHa', () => {
  test('posts without a token, and takes only 200', async () => {
    const cloud = await fakeCloud()
    const perform = await cloud.connect()
    const input = { url: `${cloud.root}/ha/n1` }
    await perform('enableHa', input, [200])
    expect(cloud.requests).toMatchObject([{ method: 'POST', url: '/ha/n1', body: '{"enabled":true}' }])
    expect(cloud.requests[0]?.headers['content-type']).toBe('application/json')
    expect(cloud.requests[0]?.headers).not.toHaveProperty('x-auth-token')
    for (const status of [204, 401])
      await expect(perform('enableHa', input, [status])).rejects.toThrow(`enableHa: HTTP ${status}`)
    expect(cloud.requests).toHaveLength(3)
  })

  test('gives up on a service that hangs', async () => {
    const cloud = await fakeCloud()
    const perform = await cloud.connect({ requestTimeoutSeconds: 0.05 })
    const failure = await failureOf(perform('enableHa', { url: cloud.root }, () => undefined))
    expect(failure).toEqual({
      message: 'enableHa: no usable answer',
      cause: expect.stringContaining('within 0.05 s'),
    })
  })
})

test("another project's image counts only if it is public, or the test project has accepted it", async () => {
  const cloud = await fakeCloud()
  const perform = await cloud.connect()
  const images = [
    ...['private', 'community'].map((visibility) => ({ id: visibility, owner: 'tenant', visibility })),
    ...['unshared', 'pending', 'accepted'].map((id) => ({ id, owner: 'tenant', visibility: 'shared' })),
    { id: 'own', owner: 'test-project', visibility: 'private' },
    { id: 'public', owner: null, visibility: 'public' },
  ]
  const members: Canned[] = [[404], [200, { status: 'pending' }], [200, { status: 'accepted' }]]
  expect(await perform('images', { name: 'cirros' }, [200, { images }], ...members)).toEqual(
    ['accepted', 'own', 'public'].map((id) => ({ id })),
  )
  expect(cloud.calls().at(-1)?.url).toBe('/glance/v2/images/accepted/members/test-project')
})
