import { afterAll, beforeAll, expect, test } from '@jest/globals'
import type { PropagationPolicy } from '@purekube/adapter/internal/ports'
import type { JsonObject, Manifest, OwnerReference } from '@purekube/core'
import { eventually, startApiServer } from '@purekube/testkit'
import { crds } from './crds.js'
import { Twins } from './twins.js'

let twins: Twins
beforeAll(async () => {
  twins = new Twins(await startApiServer({ crds, controllers: ['namespace'] }))
})
afterAll(() => twins.real.stop())

const Widget = { apiVersion: 'example.com/v1', kind: 'Widget' }
const namespaces = { apiVersion: 'v1', plural: 'namespaces' }
const HOLD = ['example.com/hold']

const blocking = (owner: OwnerReference) => ({ ...owner, blockOwnerDeletion: true })

const summarize = (objects: Manifest[]) =>
  Object.fromEntries(
    objects.map(({ metadata: { name, deletionTimestamp, finalizers = [], ownerReferences = [] } }) => [
      name,
      [
        deletionTimestamp ? 'terminating' : 'live',
        ...finalizers,
        ...ownerReferences.map(({ name }) => `of ${name}`),
      ].join(', '),
    ]),
  )

/** Makes a namespace, and gives what acts on the Widgets in it. */
async function within(namespace: string) {
  await twins.send({ ...namespaces, verb: 'create', body: { metadata: { name: namespace } } })
  const widgets = { apiVersion: Widget.apiVersion, plural: 'widgets', namespace }
  const tryCreate = (metadata: JsonObject) =>
    twins.send({ ...widgets, verb: 'create', body: { ...Widget, metadata } })
  /** Each collector keeps its own pace, so replies are not compared once they are at work. */
  async function patch(name: string, metadata: JsonObject) {
    const patchType = 'application/merge-patch+json'
    twins.embedded.handle({ ...widgets, verb: 'patch', patchType, name, body: { metadata } })
    await twins.real.patch({ ...Widget, metadata: { name, namespace } }, { metadata })
  }
  async function expectLeft(expected: Record<string, string>) {
    while (twins.embedded.collectGarbage());
    expect(summarize(twins.embedded.all(widgets))).toEqual(expected)
    await eventually(async () =>
      expect(summarize(await twins.real.list(Widget, { namespace }))).toEqual(expected),
    )
  }
  async function create(name: string, ownerReferences: OwnerReference[] = [], finalizers: string[] = []) {
    const { body } = await tryCreate({ name, ownerReferences, finalizers })
    return { ...Widget, name, uid: body?.metadata.uid ?? '' }
  }
  return {
    create,
    tryCreate,
    expectLeft,
    release: (name: string) => patch(name, { finalizers: null }),
    own: (name: string, ownerReferences: OwnerReference[]) =>
      twins.send({
        ...widgets,
        verb: 'patch',
        patchType: 'application/merge-patch+json',
        name,
        body: { metadata: { ownerReferences } },
      }),
    remove: (name: string, propagationPolicy?: PropagationPolicy) =>
      twins.send({ ...widgets, verb: 'delete', name, propagationPolicy }),
  }
}

test('an owner deleted in the foreground waits for the dependents that block it, and for theirs', async () => {
  const { create, remove, release, expectLeft } = await within('foreground')
  const [owner, other] = [await create('owner'), await create('other')]
  await create('grandchild', [blocking(await create('child', [blocking(owner)]))], HOLD)
  await create('slow', [owner], HOLD)
  await create('quick', [blocking(owner)])
  await create('shared', [blocking(owner), other])
  await remove('owner', 'Foreground')
  const rest = { other: 'live', shared: 'live, of other', slow: 'terminating, example.com/hold, of owner' }
  await expectLeft({
    ...rest,
    owner: 'terminating, foregroundDeletion',
    child: 'terminating, foregroundDeletion, of owner',
    grandchild: 'terminating, example.com/hold, of child',
  })
  await release('grandchild')
  await expectLeft(rest)
})

test('owners that block each other both go', async () => {
  const { create, own, remove, expectLeft } = await within('cycle')
  await own('a', [blocking(await create('b', [blocking(await create('a'))]))])
  await remove('a', 'Foreground')
  await expectLeft({})
})

test('an orphaning deletion leaves the dependents, without their reference', async () => {
  const { create, remove, expectLeft } = await within('orphan')
  const [owner, other] = [await create('owner', [], HOLD), await create('other')]
  await create('child', [blocking(owner)])
  await create('shared', [owner, other])
  await remove('owner', 'Orphan')
  await expectLeft({
    owner: 'terminating, example.com/hold',
    other: 'live',
    child: 'live',
    shared: 'live, of other',
  })
})

test('a finalizer decides where no policy is named, and gives way to one that is', async () => {
  const { create, remove, expectLeft } = await within('overruled')
  for (const policy of [undefined, 'Background', 'Foreground'] as const) {
    const name = policy?.toLowerCase() ?? 'none'
    await create(`child-of-${name}`, [await create(name, [], ['orphan'])])
    await remove(name, policy)
  }
  await expectLeft({ 'child-of-none': 'live' })
})

test('a deletion in the background ends the wait of one in the foreground', async () => {
  const { create, remove, expectLeft } = await within('hurried')
  await create('child', [blocking(await create('owner'))], HOLD)
  await remove('owner', 'Foreground')
  const child = 'terminating, example.com/hold, of owner'
  await expectLeft({ owner: 'terminating, foregroundDeletion', child })
  await remove('owner', 'Background')
  await expectLeft({ child })
})

test('a terminating namespace refuses new objects, is emptied, and then goes', async () => {
  const { create, tryCreate, release, expectLeft } = await within('closing')
  await create('plain')
  await create('held', [], HOLD)
  await twins.send({ ...namespaces, verb: 'delete', name: 'closing' })
  await expectLeft({ held: 'terminating, example.com/hold' })
  expect(await tryCreate({ name: 'late' })).toMatchObject({ code: 403 })
  expect(twins.embedded.find(namespaces, 'closing')).toMatchObject({ status: { phase: 'Terminating' } })

  await release('held')
  await expectLeft({})
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'closing' } }
  await eventually(async () => expect(await twins.real.get(namespace)).toBeFalsy(), { timeoutSeconds: 60 })
  expect(twins.embedded.find(namespaces, 'closing')).toBeUndefined()
  await eventually(async () => expect(await tryCreate({ name: 'later' })).toMatchObject({ code: 404 }))
})
