import { describe, expect, test } from '@jest/globals'
import { flatten } from '@purekube/core'
import {
  EARLIER_UID,
  host,
  look,
  NAME,
  NOT_READY,
  PASSED,
  server,
  TESTING,
  UID,
  WAIT,
  ZONE,
} from './support.js'

const testing = host([NOT_READY, TESTING])
const says = (message: string) => `Onboarding=True/testing ${message}`
const CREATE = `createServer ${NAME} || go on`
const shelf = {
  servers: [],
  flavors: [
    { id: 'f0', name: 'small' },
    { id: 'f1', name: 'c_k_c2_m2_v2' },
    { id: 'f2', name: 'c_k_c2_m2_v2' },
  ],
  images: [{ id: 'newest' }, { id: 'earlier' }],
  networks: [{ id: 'net-b' }, { id: 'net-a' }],
}

describe('without a server', () => {
  test('creates one and waits, also if that fails, and writes no status', () => {
    const { steps, actions, reads } = look(testing, shelf)
    expect(steps).toEqual([CREATE, WAIT])
    expect(flatten(actions)[0]).toHaveProperty('input', {
      name: NAME,
      zone: 'zone-a',
      host: 'n1',
      flavorId: 'f1',
      imageId: 'newest',
      networkId: 'net-a',
      volume: { type: 'kvm-pilot', sizeGiB: 64, bus: 'virtio' },
    })
    expect(reads.filter((read) => read.type === 'ask').map(({ input }) => input)).toEqual([
      { name: 'ohooc--n1-' },
      {},
      { name: 'cirros-d240801-kvm' },
      {},
    ])
  })

  test('follows the settings', () => {
    const settings = {
      testPrefixName: 't',
      testFlavorName: 'small',
      testVolumeType: 'ssd',
      testVolumeSizeGiB: 1,
      testDiskBus: 'scsi',
    }
    expect(flatten(look(testing, shelf, { settings }).actions)[0]).toMatchObject({
      input: { name: `t-n1-${UID}`, flavorId: 'f0', volume: { type: 'ssd', sizeGiB: 1, bus: 'scsi' } },
    })
  })

  test("deletes an earlier Hypervisor's server, whatever comes of it, and spares the neighbours'", () => {
    const names = [`ohooc--n1-${EARLIER_UID}`, `ohooc--n10-${UID}`, `ohooc--n1-b-${UID}`]
    const servers = names.map((name, i) => server({ id: `vm${i}`, name }))
    expect(look(testing, { ...shelf, servers }).steps).toEqual(['deleteServer vm0 || go on', CREATE, WAIT])
  })

  test('waits for a deleted server of the name to go, and does not judge it again', () => {
    const servers = [server({ status: 'ERROR', taskState: 'deleting' })]
    expect(look(testing, { servers })).toMatchObject({ asked: ['servers'], steps: [WAIT] })
  })

  test('does not wait for a deleted server of another uid', () => {
    const servers = [server({ name: `ohooc--n1-${EARLIER_UID}`, taskState: 'deleting' })]
    expect(look(testing, { ...shelf, servers }).steps).toEqual([CREATE, WAIT])
  })

  test.each([
    [{ flavors: [] }, 'there is no flavor c_k_c2_m2_v2'],
    [{ images: [] }, 'there is no active image cirros-d240801-kvm'],
    [{ networks: [] }, 'the test project has no unshared network'],
    [{ servers: 500 }, 'servers: HTTP 500'],
    [{ flavors: 500 }, 'flavors: HTTP 500'],
    [{ images: 500 }, 'images: HTTP 500'],
    [{ networks: 500 }, 'networks: HTTP 500'],
  ])('fails on %j', (answers, message) => {
    expect(look(testing, { ...shelf, ...answers }).steps).toEqual([`fail ${message}`])
  })

  test('fails when the zone label is lost', () => {
    const { steps } = look(host([TESTING], { labels: { [ZONE]: '' } }), shelf)
    expect(steps).toEqual([`fail the label ${ZONE} is missing`])
  })
})

describe('with a server', () => {
  const old = { launchedAt: '2026-03-02T09:10:00.123Z' }
  const timedOut = [
    says('timeout waiting for console output since 2026-03-02T09:10:00Z'),
    'deleteServer vm1',
    WAIT,
  ]

  test('records the pass, and does nothing more', () => {
    const { steps, reads } = look(testing, { servers: [server()], consoleOutput: `boot\n${NAME} login: ` })
    expect(steps).toEqual([PASSED])
    expect(reads.at(-1)).toMatchObject({ input: { id: 'vm1', lines: 11 } })
  })

  test('accepts a pass that comes late', () => {
    expect(look(testing, { servers: [server(old)], consoleOutput: NAME }).steps).toEqual([PASSED])
  })

  test('accepts the hostname that Nova made of a long name with dots', () => {
    const name = 'n1.a-rather-long-domain.example.test'
    const hostname = `ohooc--${name.replaceAll('.', '-')}-${UID}`.slice(0, 63)
    const servers = [server({ name: `ohooc--${name}-${UID}`, hostname })]
    expect(look(host([TESTING], { name }), { servers, consoleOutput: `${hostname} login: ` }).steps).toEqual([
      PASSED,
    ])
  })

  test('takes an empty hostname for no match', () => {
    expect(look(testing, { servers: [server({ hostname: '' })], consoleOutput: 'booting' }).steps).toEqual([
      WAIT,
    ])
  })

  test('keeps the oldest of twins, and of equals the least id', () => {
    const servers = [
      server({ id: 'a', created: '2026-03-02T09:14:01Z' }),
      server({ id: 'c' }),
      server({ id: 'b' }),
    ]
    const { steps, reads } = look(testing, { servers, consoleOutput: '' })
    expect(steps).toEqual(['deleteServer a || go on & deleteServer c || go on', WAIT])
    expect(reads.at(-1)).toMatchObject({ input: { id: 'b' } })
  })

  test("shows Nova's message for a failed one, and replaces it", () => {
    const answers = { servers: [server({ status: 'ERROR' })], server: { fault: 'No valid host' } }
    const shown = says('Server ended up in error state: No valid host')
    expect(look(testing, answers).steps).toEqual([shown, 'deleteServer vm1', WAIT])
    expect(look(host([shown]), answers).actions).toMatchObject([{ type: 'call' }, { type: 'requeueAfter' }])
  })

  test('keeps a failed one until its message can be read', () => {
    expect(look(testing, { servers: [server({ status: 'ERROR', ...old })], server: 500 }).steps).toEqual([
      WAIT,
    ])
  })

  test.each([
    ['prints another name', { servers: [server(old)], consoleOutput: 'cirros login: ' }],
    ['has no console', { servers: [server(old)], consoleOutput: 404 }],
    ['has shut down', { servers: [server({ ...old, status: 'SHUTOFF' })], consoleOutput: NAME }],
  ])('times out on one that %s', (_, answers) => {
    expect(look(testing, answers).steps).toEqual(timedOut)
  })

  test('grants the whole timeout', () => {
    const at = (launchedAt: string) =>
      look(testing, { servers: [server({ launchedAt })], consoleOutput: '' }).steps
    expect(at('2026-03-02T09:11:00.000Z')).toEqual([WAIT])
    expect(at('2026-03-02T09:10:59.999Z')).toContain('deleteServer vm1')
  })

  test('leaves a build to Nova, however long it takes', () => {
    const servers = [server({ status: 'BUILD', created: '2020-01-01T00:00:00Z', launchedAt: undefined })]
    expect(look(testing, { servers })).toMatchObject({ asked: ['servers'], steps: [WAIT] })
  })

  test('reports a console that cannot be read, once', () => {
    const answers = { servers: [server()], consoleOutput: 409 }
    const shown = says('could not get console output consoleOutput: HTTP 409')
    expect(look(testing, answers).steps).toEqual([shown, WAIT])
    expect(look(host([shown]), answers).actions).toEqual([{ type: 'requeueAfter', seconds: 60 }])
  })
})
