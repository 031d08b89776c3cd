import { describe, expect, test } from '@jest/globals'
import { COMPLETED, fence, host, INITIAL, look, NOT_READY, PASSED, READY, REGION } from './support.js'
import { server, TESTING, ZONE, zone } from './support.js'

describe('prepare', () => {
  const initial = host([NOT_READY, INITIAL])

  test.each([
    [[], ['createAggregate tenant_filter_tests', 'createAggregate zone-a zone-a']],
    [[fence()], ['createAggregate zone-a zone-a']],
    [[zone()], ['createAggregate tenant_filter_tests']],
  ])('creates only the missing aggregates, and looks again soon (%#)', (aggregates, creations) => {
    expect(look(initial, { aggregates }).steps).toEqual([...creations, 'requeueAfter 1'])
  })

  test('fences the host, frees it from its earlier life, and only then gives it its zone', () => {
    const aggregates = [zone(), { id: 7, name: 'customer-x', hosts: ['n1'] }, fence('n10')]
    expect(look(initial, { aggregates }).steps).toEqual([
      'addHost 1 n1',
      'removeHost 7 n1',
      'addHost 2 n1',
      'enableService s1',
      TESTING,
    ])
  })

  test("leaves aggregates in name order, but for a sibling's, and repeats no membership", () => {
    const others = ['z', 'applied', 'a'].map((name, i) => ({ id: 7 + i, name, hosts: ['n1'] }))
    const aggregates = [fence('n1'), zone('n1'), ...others, { id: 20, name: 'b', hosts: ['n10'] }]
    expect(look(host([INITIAL], { status: { aggregates: ['applied'] } }), { aggregates }).steps).toEqual([
      'removeHost 9 n1',
      'removeHost 7 n1',
      'enableService s1',
      TESTING,
    ])
  })

  test('fails without a zone, before any query', () => {
    expect(look(host([INITIAL], { labels: { [ZONE]: '' } }))).toMatchObject({
      asked: [],
      steps: [`fail the label ${ZONE} is missing`],
    })
  })

  test('fails when the aggregates cannot be listed', () => {
    expect(look(initial, { aggregates: 500 }).steps).toEqual(['fail aggregates: HTTP 500'])
  })
})

describe('finish', () => {
  const passed = host([NOT_READY, PASSED])
  const cloud = { servers: [], aggregates: [fence('n1'), zone('n1')] }
  const settings = { instanceHaUrl: 'https://ha-{zone}.{region}.test/{zone}/{hostname}' }
  const failed = 'failed to terminate instance'

  test('cleans up, lifts the fence, enables HA and reports, in that order', () => {
    expect(look(passed, { ...cloud, servers: [server()] }, { settings }).steps).toEqual([
      `deleteServer vm1 || ${PASSED}; ${failed} <error>, fail <error>`,
      'removeHost 1 n1',
      'enableHa https://ha-zone-a.region-1.test/zone-a/n1',
      READY,
      COMPLETED,
    ])
  })

  test('goes on after a crash, and tests nothing again', () => {
    const answers = { servers: [server({ taskState: 'deleting' })], aggregates: [fence('n10')] }
    expect(look(host([`${PASSED}; ${failed} x`]), answers)).toMatchObject({
      asked: ['servers', 'aggregates'],
      steps: [READY, COMPLETED],
    })
  })

  test('needs no fence to exist', () => {
    expect(look(passed, { servers: [], aggregates: [] }).steps).toEqual([READY, COMPLETED])
  })

  test('needs no pass with skipTests, and claims none when cleanup fails', () => {
    const skipping = host([TESTING], { spec: { skipTests: true } })
    expect(look(skipping, cloud).steps).toEqual(['removeHost 1 n1', READY, COMPLETED])
    expect(look(skipping, { servers: 500 }).steps).toEqual([
      `Onboarding=True/testing ${failed} servers: HTTP 500`,
      'fail servers: HTTP 500',
    ])
  })

  test('keeps the pass and the fence when the servers cannot be listed', () => {
    expect(look(passed, { servers: 500 })).toMatchObject({
      asked: ['servers'],
      steps: [`${PASSED}; ${failed} servers: HTTP 500`, 'fail servers: HTTP 500'],
    })
  })

  test('cleans up and then fails when the aggregates cannot be listed', () => {
    const { steps } = look(passed, { servers: [server()], aggregates: 500 })
    expect(steps).toEqual([expect.stringMatching(/^deleteServer vm1/), 'fail aggregates: HTTP 500'])
  })

  test('skips HA for a host that does not want it', () => {
    const { steps } = look(host([PASSED], { spec: { highAvailability: false } }), cloud, { settings })
    expect(steps).toEqual(['removeHost 1 n1', READY, COMPLETED])
  })

  test('fails only if the HA URL names a label that is absent', () => {
    const object = host([PASSED], { labels: { [REGION]: '' } })
    expect(look(object, cloud, { settings }).steps).toEqual([
      'removeHost 1 n1',
      `fail the label ${REGION} is missing, and instanceHaUrl needs it`,
    ])
    const { steps } = look(object, cloud, { settings: { instanceHaUrl: 'http://ha.test/{hostname}' } })
    expect(steps).toContain('enableHa http://ha.test/n1')
  })
})

describe('settings', () => {
  test.each([
    ['waitSeconds', 0],
    ['smokeTestTimeoutSeconds', -1],
    ['requestTimeoutSeconds', '30s'],
    ['computeMicroversion', '2.89'],
    ['computeMicroversion', '2.9'],
    ['computeMicroversion', 2.95],
    ['testPrefixName', 'a.*'],
    ['testAggregateName', ''],
    ['testVolumeSizeGiB', 1.5],
    ['consoleLines', 0],
    ['instanceHaUrl', 'ha.test/{hostname}'],
    ['instanceHaUrl', 'https://ha.test/{host}'],
    ['instanceHaUrl', 'https://user:password@ha.test/'],
    ['waitSecond', 1],
  ])('refuse %s: %p', (name, value) => {
    expect(() => look(host([]), {}, { settings: { [name]: value } })).toThrow(
      `config of onboarding: ${name}: `,
    )
  })

  test('take fractions of a second, and three-digit microversions', () => {
    const settings = { waitSeconds: 0.25, computeMicroversion: '2.100' }
    expect(look(host([]), { hypervisors: [] }, { settings }).steps).toEqual(['requeueAfter 0.25'])
  })
})
