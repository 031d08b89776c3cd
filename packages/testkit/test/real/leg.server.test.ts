import { afterAll, beforeAll, expect, test } from '@jest/globals'
import {
  admission,
  childOf,
  create,
  ensure,
  get,
  manages,
  now,
  reads,
  remove,
  requeueAfter,
} from '@purekube/core'
import { ensureStatus, list, writesStatus } from '@purekube/core'
import { ConfigMap, Pod } from '@purekube/core/kinds/core'
import { RoleBinding } from '@purekube/core/kinds/rbac'
import { at, configMap, forWidgets, widget, Widget } from '@purekube/e2e/engine'
import {
  check,
  startApiServer,
  type CheckFailure,
  type CheckOptions,
  type RealApiServer,
} from '@purekube/testkit'
import * as fc from 'fast-check'

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({ webhooks: true })
})
afterAll(() => server.stop())

const world = fc.nat(1000).map((size) => ({ objects: [widget('a', { size })] }))
const onServer = (options: Partial<CheckOptions> = {}, runs = 2): CheckOptions => ({
  world,
  seed: 1,
  runs: 2,
  editable: [Widget],
  realServer: { server, runs },
  onWarning: () => undefined,
  ...options,
})
const failureOf = (checking: Promise<unknown>) =>
  checking.then(
    () => Promise.reject(new Error('it passed')),
    (error: CheckFailure) => error,
  )

const isOnRealServer = ({ metadata }) => !metadata.uid.includes('-0000-4000-8000-')

/** Binds the role that a Widget's size names. A binding's `roleRef` is immutable, which the embedded cluster does not know. */
const binder = ({ replaces }) =>
  forWidgets(
    function* (key) {
      return { widget: yield* get(Widget, key), binding: yield* get(RoleBinding, key) }
    },
    ({ widget, binding }) => {
      if (!widget) return []
      const roleRef = {
        apiGroup: 'rbac.authorization.k8s.io',
        kind: 'Role',
        name: `level-${widget.spec.size}`,
      }
      if (replaces && binding && binding.roleRef.name !== roleRef.name) return [remove(RoleBinding, binding)]
      const wanted = { metadata: childOf(Widget, widget), roleRef, subjects: [{ kind: 'User', name: 'red' }] }
      return binding?.roleRef.name === roleRef.name ? [] : ensure(RoleBinding, binding, wanted)
    },
    { uses: [reads(Widget), manages(RoleBinding)] },
  )

test('a bug that the embedded cluster cannot see fails on the real server, and replays there', async () => {
  const buggy = binder({ replaces: false })
  await check(buggy, onServer({ runs: 30, realServer: undefined }))

  const failure = await failureOf(check(buggy, onServer()))
  expect(failure.law).toBe('noRefusedWrite')
  expect(failure.message).toMatch(/^test breaks "noRefusedWrite" on a real API server: .*patch RoleBinding a/)
  expect(failure.message).toContain('On the embedded cluster the same story does not break it')
  expect(failure.message).toMatch(
    /the real server refuses patch RoleBinding default\/a, which the embedded cluster takes: .*roleRef/,
  )
  expect(failure.message).toMatch(/RoleBinding default\/a is otherwise on the real server: .*roleRef\.name/)
  expect(failure.diagram).toContain('key1-xapi: patch RoleBinding a is refused')

  const again = await failureOf(check(buggy, onServer({ seed: 2, replay: failure.replay })))
  expect(again.message.split('Timeline')[1]).toBe(failure.message.split('Timeline')[1])
  expect(await server.list(Widget)).toEqual([])
})

test('its mended twin passes on a server of its own, and a harmless difference is told', async () => {
  const warnings: string[] = []
  const atRest = {
    'each Widget has one binding': (cluster) =>
      cluster.list(RoleBinding).length === cluster.list(Widget).length,
  }
  const options = onServer({ realServer: true, atRest, onWarning: (message) => warnings.push(message) })
  const difference =
    'RoleBinding default/a is otherwise on the real server: subjects[red].apiGroup: "rbac.authorization.k8s.io"'
  expect((await check(binder({ replaces: true }), options)).realServer).toEqual({
    runs: 5,
    leftOut: 0,
    differences: [difference],
  })
  expect(warnings).toContainEqual(expect.stringContaining(difference))
})

test('neighbours, admissions, timers, namespaces and garbage work there as they do in memory', async () => {
  const pod = { spec: { nodeName: 'one', containers: [{ name: 'app', image: 'app:1' }] } }
  const labelling = admission({ for: Widget, mutate: () => ({ metadata: { labels: { seen: 'yes' } } }) })
  const patient = forWidgets(
    function* (key) {
      const at = { ...key, namespace: 'elsewhere' }
      return { widget: yield* get(Widget, key), note: yield* get(ConfigMap, at), at, time: yield* now() }
    },
    ({ widget, note, at, time }) => {
      if (!widget) return []
      const wait = Date.parse(widget.metadata.creationTimestamp!) + 1_800_000 - time
      if (wait > 0) return [requeueAfter(wait / 1000)]
      return note ? ensureStatus(Widget, widget, { note: 'due' }) : [create(ConfigMap, { metadata: at })]
    },
    { uses: [writesStatus(Widget), manages(ConfigMap), labelling] },
  )
  const ages: number[] = []
  const { realServer } = await check(
    patient,
    onServer({
      neighbours: {
        runner(cluster) {
          for (const one of cluster.list(Widget))
            cluster.create({ apiVersion: 'v1', kind: 'Pod', metadata: childOf(Widget, one), ...pod })
        },
      },
      atRest: {
        'each Widget is admitted and due, and has a Pod': (cluster) => {
          expect(cluster.list(Pod)).toHaveLength(cluster.list(Widget).length)
          for (const one of cluster.list(Widget)) {
            expect([one.metadata.labels, one.status]).toEqual([{ seen: 'yes' }, { note: 'due' }])
            if (isOnRealServer(one)) ages.push(cluster.now - Date.parse(one.metadata.creationTimestamp!))
          }
        },
      },
    }),
  )
  expect(realServer).toMatchObject({ runs: 2, leftOut: 0 })
  expect(ages[0]).toBe(1_800_000)
  expect(await server.list(Pod)).toEqual([])
})

test('an object enters and leaves a narrowed watch there', async () => {
  const counter = forWidgets(
    function* (key) {
      return { widget: yield* get(Widget, key), count: (yield* list(ConfigMap)).length }
    },
    ({ widget, count }) => (widget ? ensureStatus(Widget, widget, { note: `${count}` }) : []),
    { uses: [writesStatus(Widget), reads(ConfigMap, { selector: { matchLabels: { on: 'yes' } } })] },
  )
  const labelsIn = (cluster) => cluster.get(ConfigMap, at('b')).metadata.labels
  const notes: string[] = []
  const options = {
    world: fc.constant({ objects: [widget('a'), configMap('b')] }),
    faults: { edit: false, deletion: false, recreation: false, namesakes: false, longNames: false },
    changes: {
      toggle: (cluster) =>
        cluster.patch(ConfigMap, at('b'), { metadata: { labels: labelsIn(cluster) ? null : { on: 'yes' } } }),
    },
    atRest: {
      noted: (cluster) =>
        cluster
          .list(Widget)
          .filter(isOnRealServer)
          .forEach(({ status }) => notes.push(status.note)),
    },
  }
  await check(counter, onServer(options, 1))
  expect(notes).toEqual(['0', '1', '0'])
})

test('a world that the server refuses is left out, and a leg that played nothing is an error', async () => {
  const sketch = { apiVersion: 'v1', kind: 'Pod', metadata: { namespace: 'default', name: 'sketch' } }
  const withSketch = (when: (size: number) => boolean) =>
    world.map(({ objects }) => ({ objects: when(objects[0].spec.size) ? [...objects, sketch] : objects }))
  const controller = binder({ replaces: true })
  const warnings: string[] = []
  const some = { world: withSketch((size) => size % 8 === 0), onWarning: (message) => warnings.push(message) }
  expect((await check(controller, onServer(some))).realServer!.leftOut).toBeGreaterThan(0)
  expect(warnings).toContainEqual(
    expect.stringMatching(/refuses a world.*Pod sketch.*spec\.containers: Required/),
  )
  await expect(check(controller, onServer({ world: withSketch(() => true) }, 1))).rejects.toThrow(
    /played nothing on the real API server.*spec\.containers: Required/,
  )
})

test.each([['yes'], [{ runs: 0 }], [{ server: 'https://127.0.0.1' }]])(
  'realServer: %j is refused',
  async (realServer) => {
    await expect(check(binder({ replaces: true }), onServer({ realServer } as object))).rejects.toThrow(
      /realServer/,
    )
  },
)
