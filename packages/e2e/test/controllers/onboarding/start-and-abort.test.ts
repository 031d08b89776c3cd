import { describe, expect, test } from '@jest/globals'
import { onboarding } from '@purekube/core/onboarding'
import { reconcileOnce } from '@purekube/testkit'
import {
  ABORTED,
  BEFORE,
  COMPLETED,
  condition,
  EARLIER_UID,
  host,
  HOSTNAME,
  INITIAL,
  look,
} from './support.js'
import { NOT_READY, NOW, PASSED, READY, server, TESTING, UID, WAIT } from './support.js'

const off = { spec: { lifecycleEnabled: false } }
const registered = (hostname: string, n = 1, host = hostname) => ({
  id: `h${n}`,
  hostname,
  serviceId: `s${n}`,
  host,
})
const nova = { hypervisors: [registered('n10.example.test', 10), registered('n1.example.test')] }
const started = ['hypervisorId=h1', 'serviceId=s1', NOT_READY, INITIAL]

describe('a host at rest is read from the cache, and causes nothing else', () => {
  test.each([
    ['completed', host([READY, COMPLETED])],
    ['completed, with lifecycle off', host([READY, COMPLETED], off)],
    ['completed and terminating', host([READY, COMPLETED, 'Terminating=True/terminating'])],
    ['new, with lifecycle off', host([], off)],
    ['new, without a spec', { ...host([]), spec: undefined }],
    ['new and terminating', host(['Terminating=True/terminating'])],
    ['aborted, with lifecycle off', host([ABORTED], off)],
    [
      'aborted with other words, and without ids',
      host(['Onboarding=False/other x'], { ...off, status: { serviceId: '' } }),
    ],
    ['aborted, in maintenance', host([ABORTED], { spec: { maintenance: 'manual' } })],
    ['an unknown reason', host(['Onboarding=True/handover'])],
    ['testing, but False', host(['Onboarding=False/testing'])],
    ['initial, but Unknown', host(['Onboarding=Unknown/initial'])],
  ])('%s', (_, object) => {
    const { actions, reads } = look(object)
    expect(actions).toEqual([])
    expect(reads).toMatchObject([{ type: 'get', fresh: false }])
  })

  test('gone', () => {
    expect(reconcileOnce(onboarding, 'n1', { objects: [] })).toMatchObject({
      actions: [],
      reads: [{ fresh: false }],
    })
  })
})

describe('a stale cache', () => {
  test.each([
    ['has completed', [host([READY, COMPLETED])]],
    ['is gone', []],
  ])('sends no query or command for a host that %s', (_, fresh) => {
    expect(look(host([INITIAL]), {}, { fresh })).toMatchObject({ asked: [], actions: [] })
  })

  test('does not guard the patch', () => {
    const fresh = host([])
    const { actions } = look(host([]), nova, {
      fresh: [{ ...fresh, metadata: { ...fresh.metadata, resourceVersion: '7' } }],
    })
    expect(actions).toMatchObject([{ type: 'patchStatus', guard: { uid: UID, resourceVersion: '7' } }])
  })
})

test('a Hypervisor that does not decode fails its key, and is not taken for gone', () => {
  expect(() => look(host([], { spec: { skipTests: 'yes' } }))).toThrow(/spec\.skipTests/)
})

describe('start', () => {
  test('writes the ids and both conditions in one patch, Ready first', () => {
    const { actions, status } = look(host([]), nova)
    expect(actions).toHaveLength(1)
    expect(status).toEqual({
      hypervisorId: 'h1',
      serviceId: 's1',
      conditions: [NOT_READY, INITIAL].map((text) => ({ ...condition(text), lastTransitionTime: NOW })),
    })
  })

  test('keeps other conditions whole, and the time of one whose status stays', () => {
    const foreign = { ...condition('Traits=True/done'), observedGeneration: 3, severity: 'Info' }
    const conditions = [condition('Ready=False/maintenance'), foreign]
    expect(look(host([], { status: { conditions } }), nova).status?.conditions).toEqual([
      { ...condition(NOT_READY), lastTransitionTime: BEFORE },
      foreign,
      { ...condition(INITIAL), lastTransitionTime: NOW },
    ])
  })

  test.each([
    ['n1.label.test', 'n1'],
    ['n1', 'n1.nova.test'],
    ['n1.label.test', 'n1.nova.test'],
  ])('finds %s as %s, by the short name', (label, name) => {
    const { steps, reads } = look(host([], { labels: { [HOSTNAME]: label } }), {
      hypervisors: [registered(name, 1, 'x')],
    })
    expect(reads.at(-1)).toMatchObject({ name: 'hypervisors', input: { pattern: 'n1' } })
    expect(steps).toEqual(started)
  })

  test('does nothing without a hostname', () => {
    expect(look(host([], { labels: { [HOSTNAME]: '' } }))).toMatchObject({ asked: [], steps: [] })
  })

  test('waits, with no write, until Nova knows the host', () => {
    expect(look(host([]), { hypervisors: [registered('n10')] }).steps).toEqual([WAIT])
  })

  test('tells namesakes apart by their compute host', () => {
    const hypervisors = [registered('n1.a', 2), registered('n1.b', 1, 'n1')]
    expect(look(host([]), { hypervisors }).steps).toEqual(started)
  })

  test.each(['other', 'n1'])('fails when the compute host of both namesakes is %s', (name) => {
    const hypervisors = [registered('n1.a', 1, name), registered('n1.b', 2, name)]
    expect(look(host([]), { hypervisors }).steps).toEqual([expect.stringMatching(/^fail cannot tell/)])
  })

  test('fails when the look-up does', () => {
    expect(look(host([]), { hypervisors: 500 }).steps).toEqual(['fail hypervisors: HTTP 500'])
  })

  test.each([
    ['an abort', host([ABORTED], { spec: { maintenance: '' } })],
    ['an abort that got stuck', host(['Onboarding=True/aborted x'])],
    [
      'an abort that got stuck, also in maintenance',
      host(['Onboarding=True/aborted x'], { spec: { maintenance: 'ha' } }),
    ],
  ])('begins anew after %s', (_, object) => {
    expect(look(object, nova).steps).toEqual([NOT_READY, INITIAL])
  })

  test.each([INITIAL, TESTING, COMPLETED])('restores a lost id, and nothing else, at %s', (state) => {
    expect(look(host([state], { status: { serviceId: '' } }), nova).steps).toEqual(['serviceId=s1'])
    expect(look(host([state], { status: { hypervisorId: undefined } }), nova).steps).toEqual([
      'hypervisorId=h1',
    ])
  })
})

describe('abort', () => {
  const unready = 'Ready=False/onboarding Onboarding aborted'
  const orGiveUp = `|| ${unready}, Onboarding=True/aborted <error>, fail <error>`

  test('deletes the server, and leaves the host in the fence', () => {
    expect(look(host([NOT_READY, TESTING], off), { servers: [server()] })).toMatchObject({
      asked: ['servers'],
      steps: [`deleteServer vm1 ${orGiveUp}`, unready, ABORTED],
    })
  })

  test("deletes all the host's live servers independently, and no one else's", () => {
    const others = [`ohooc--n10-${UID}`, `ohooc--n1-b-${UID}`, `x-ohooc--n1-${UID}`, `ohooc--n1-${UID}-copy`]
    const servers = [
      ...[...others, `ohooc--n1-${UID.toUpperCase()}`, `OHOOC--N1-${UID}`].map((name) =>
        server({ id: name, name }),
      ),
      server(),
      server({ id: 'vm2', name: `ohooc--n1-${EARLIER_UID}` }),
      server({ id: 'vm3', taskState: 'deleting' }),
    ]
    const { steps } = look(host([NOT_READY, TESTING], off), { servers })
    expect(steps[0]).toBe(`deleteServer vm1 & deleteServer vm2 ${orGiveUp}`)
  })

  test('names termination as the cause, unless lifecycle is off too', () => {
    const conditions = [PASSED, 'Terminating=True/terminating']
    expect(look(host(conditions), { servers: [] }).steps).toEqual([
      'Onboarding=False/aborted Aborted due to Terminating being true',
    ])
    expect(look(host(conditions, off), { servers: [] }).steps).toEqual([ABORTED])
  })

  test('keeps a Ready that another controller owns', () => {
    expect(look(host(['Ready=False/maintenance', INITIAL], off), { servers: [] }).steps).toEqual([ABORTED])
  })

  test('stays True when the servers cannot be listed, and reports the same error only once', () => {
    const stuck = 'Onboarding=True/aborted servers: HTTP 503'
    const failure = 'fail servers: HTTP 503'
    expect(look(host([NOT_READY, TESTING], off), { servers: 503 }).steps).toEqual([unready, stuck, failure])
    expect(look(host([unready, stuck], off), { servers: 503 }).actions).toMatchObject([{ type: 'fail' }])
  })
})
