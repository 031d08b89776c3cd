import { describe, expect, test } from '@jest/globals'
import {
  call,
  controllerReference,
  create,
  ensure,
  ensureStatus,
  get,
  kind,
  list,
  manages,
} from '@purekube/core'
import {
  orElse,
  patch,
  reads,
  remove,
  struct,
  system,
  talksTo,
  text,
  writes,
  type Manifest,
} from '@purekube/core'
import { at, ConfigMap, configMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'
import { behindPorts } from '@purekube/e2e/ports'
import { left, right } from 'fp-ts/lib/Either.js'
import * as t from 'io-ts'

const mirroring = forWidgets(withChild, ({ widget, child, key }) =>
  widget ? ensure(ConfigMap, child, { metadata: key, data: { size: `${widget.spec.size}` } }) : [],
)
const RESET = { type: 'network', message: 'reset' } as const
const Cloud = system({ name: 'cloud', commands: { provision: { input: t.string } } })

describe('a cluster that is restored from a backup', () => {
  async function edited(bends = {}) {
    const rig = await behindPorts(mirroring, [widget('a')], bends)
    await rig.repeat(20, 1, (i) => rig.patch(Widget, 'a', { spec: { size: i } }))
    rig.requests.length = 0
    return rig
  }

  test('is noticed by its older version', async () => {
    const rig = await edited()
    rig.disconnect(RESET, [widget('b', { size: 7 })])
    await rig.pass(2)
    expect([rig.get(ConfigMap, 'b')?.data, rig.get(ConfigMap, 'a')]).toEqual([{ size: '7' }, undefined])
  })

  test('is noticed after an outage, even if its version has passed the old one again', async () => {
    let away = false
    const rig = await edited({
      request: (_: unknown, serve: () => unknown) => (away ? left(RESET) : serve()),
    })
    away = true
    rig.disconnect(RESET, [
      widget('b', { size: 7 }),
      ...Array.from({ length: 99 }, (_, i) => configMap(`c${i}`)),
    ])
    await rig.pass(5)
    away = false
    await rig.pass(15)
    expect(rig.get(ConfigMap, 'b')?.data).toEqual({ size: '7' })
  })

  test('is not suspected after a mere reset, which costs one object for each watch', async () => {
    const rig = await edited()
    rig.disconnect(RESET)
    rig.patch(Widget, 'a', { spec: { size: 99 } })
    await rig.pass(2)
    expect(rig.requests).toMatchObject([{ limit: 1 }, { limit: 1 }, { verb: 'patch' }])
  })
})

test('a list that takes 45 s is reported, and is left to end by the keys that wait for it', async () => {
  let slow = false
  const rig = await behindPorts(mirroring, [], {
    request: async ({ verb }, serve, wait) => {
      const reply = serve()
      if (slow && verb === 'list') await wait(45)
      return reply
    },
  })
  slow = true
  rig.stalled.add('configmaps')
  rig.requests.length = 0
  await rig.repeat(10, 10, (i) => rig.create(Widget, widget(`w${i}`)))
  await rig.pass(100)
  expect(rig.sent('list')).toBe(3)
  expect(rig.warnings()[0]).toMatchObject({ error: 'configmaps is taking over 30 s to list' })
  await rig.repeat(10, 0.1, (i) => rig.patch(Widget, `w${i}`, { spec: { size: 2 } }))
  expect(rig.sent('patch')).toBe(10)
})

test('a kind whose lists have no version is listed again when its watch ends', async () => {
  const rig = await behindPorts(mirroring, [widget('a'), widget('b')], {
    request({ verb, plural }, serve) {
      const reply = serve()
      if (verb !== 'list' || plural !== 'widgets' || reply._tag === 'Left') return reply
      return right({ ...reply.right, metadata: {} })
    },
  })
  await rig.pass(5)
  rig.stalled.add('widgets')
  rig.patch(Widget, 'a', { spec: { size: 5 } })
  rig.disconnect(null)
  await rig.pass(2)
  expect([rig.get(ConfigMap, 'a')?.data, rig.warnings()]).toEqual([{ size: '5' }, []])
})

test('listed objects have the apiVersion and kind that watched ones have', async () => {
  const Typed = kind({
    ...ConfigMap,
    codec: struct({ apiVersion: t.literal('v1'), kind: t.literal('ConfigMap') }),
  })
  const rig = await behindPorts(
    forWidgets(
      function* (key) {
        return [yield* get(Typed, key), ...(yield* list(Typed, { fresh: true }))]
      },
      () => [],
      { uses: [reads(Widget), reads(Typed)] },
    ),
    [widget('a'), configMap('a')],
    { object: ({ metadata, spec }) => ({ metadata, spec }) as Manifest },
  )
  await rig.pass(1)
  const typed = { apiVersion: 'v1', kind: 'ConfigMap' }
  expect(rig.finished().at(-1)?.reconcile.observed).toMatchObject([typed, typed])
})

test('after deleting what only a fresh read had seen, a key does not find it in the cache', async () => {
  const sweeping = forWidgets(
    function* (key) {
      return {
        widget: yield* get(Widget, key),
        cached: yield* get(ConfigMap, key),
        fresh: yield* get(ConfigMap, key, { fresh: true }),
      }
    },
    ({ fresh }) => (fresh ? [remove(ConfigMap, fresh)] : []),
  )
  const rig = await behindPorts(sweeping, [])
  rig.stalled.add('configmaps')
  rig.create(ConfigMap, configMap('a'))
  rig.create(Widget, widget('a'))
  await rig.pass(1)
  rig.patch(Widget, 'a', { spec: { size: 2 } })
  await rig.pass(1)
  expect(rig.finished()).toHaveLength(1)
  rig.stalled.clear()
  await rig.pass(1)
  expect(rig.finished().map(({ reconcile }) => reconcile.observed)).toMatchObject([{}, { cached: null }])
})

test('a reference without a name finds nothing', async () => {
  const following = forWidgets(function* (key) {
    const nameless = { ...key, name: undefined as never }
    return [yield* get(ConfigMap, nameless), yield* get(ConfigMap, nameless, { fresh: true })]
  })
  const rig = await behindPorts(following, [widget('a')])
  await rig.pass(1)
  expect(rig.finished()[0]?.reconcile.observed).toEqual([null, null])
})

test('stuck handlers are reported, and other keys get their slots', async () => {
  const calling = forWidgets(
    (key) => get(Widget, key),
    (one) =>
      one?.spec.size ? [call(Cloud, 'provision', 'a')] : ensureStatus(Widget, one!, { note: 'served' }),
    { uses: [writes(Widget, ['patchStatus']), talksTo(Cloud)] },
  )
  const hung = Array.from({ length: 16 }, (_, i) => widget(`w${i}`))
  const rig = await behindPorts(calling, hung, { handler: () => new Promise(() => undefined) })
  await rig.pass(1)
  rig.create(Widget, widget('healthy', { size: 0 }))
  rig.patch(Widget, 'w0', { spec: { size: 2 } })
  await rig.pass(28)
  expect([rig.get(Widget, 'healthy')?.status, rig.warnings()]).toEqual([undefined, []])
  await rig.pass(2)
  expect([rig.get(Widget, 'healthy')?.status, rig.calls.length]).toEqual([{ note: 'served' }, 16])
  expect(rig.warnings()[0]).toMatchObject({ msg: 'a handler is stuck', system: 'cloud', name: 'w0' })
})

test.each(['x', 'é', '語', '😀'])(
  'an endless error of %s fits a condition, even if it is quoted thrice',
  async (letter) => {
    const quoting = forWidgets(
      (key) => get(Widget, key),
      (one) =>
        one?.status
          ? []
          : orElse(call(Cloud, 'provision', 'a'), (e) =>
              ensureStatus(Widget, one!, { note: text`${e}, ${e} and ${e}` }),
            ),
      { uses: [writes(Widget, ['patchStatus']), talksTo(Cloud)] },
    )
    const rig = await behindPorts(quoting, [widget('a')], {
      handler: () => Promise.reject(new Error(letter.repeat(1e6))),
    })
    await rig.pass(1)
    const { note } = rig.get(Widget, 'a')?.status as { note: string }
    expect(Buffer.byteLength(note)).toBeLessThanOrEqual(32_768)
    expect(note).toMatch(new RegExp(`^${letter}{1000,}\\.\\.\\. \\(shortened\\), `, 'u'))
  },
)

describe('an owner in another namespace', () => {
  const Node = kind({ apiVersion: 'v1', kind: 'Node', plural: 'nodes', scope: 'Cluster' })
  const uses = [reads(Widget), manages(ConfigMap), manages(Node)]

  test.each([
    [ConfigMap, at('c', 'other'), 'ConfigMap other/c'],
    [Node, { name: 'n' }, 'Node n'],
  ])('is refused before anything is sent', async (child, name, words) => {
    const owning = forWidgets(
      (key) => get(Widget, key),
      (owner) => [
        create(child, { metadata: { ...name, ownerReferences: [controllerReference(Widget, owner!)] } }),
      ],
      { uses },
    )
    const rig = await behindPorts(owning, [widget('a')])
    await rig.pass(0.002)
    expect(rig.sent('create')).toBe(0)
    expect(rig.finished()[0]?.outcome).toMatchObject({
      message: expect.stringContaining(`Widget default/a cannot own ${words}`),
    })
  })

  test('that someone else has set may be written back', async () => {
    const ownerReferences = [{ apiVersion: Widget.apiVersion, kind: 'Widget', name: 'a', uid: 'w' }]
    const rewriting = forWidgets(
      function* (key) {
        return [yield* get(Widget, key), yield* get(ConfigMap, at('c', 'other'))]
      },
      ([, child]) => [patch(ConfigMap, child!, { metadata: { ownerReferences } })],
    )
    const objects = [
      widget('a', { size: 1 }, { uid: 'w' }),
      configMap('c', {}, { namespace: 'other', ownerReferences }),
    ]
    const rig = await behindPorts(rewriting, objects)
    await rig.pass(1)
    expect(rig.finished().map(({ outcome }) => outcome.type)).toEqual(['success'])
  })
})
