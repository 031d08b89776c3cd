import { afterAll, beforeAll, describe, expect, test } from '@jest/globals'
import type { ApiRequest } from '@purekube/adapter/internal/ports'
import type { JsonObject } from '@purekube/core'
import { startApiServer } from '@purekube/testkit'
import { appliedCrds, bodies, dice } from './applied-kinds.js'
import { APPLY, Twins } from './twins.js'

const SEED = Number(process.env.PUREKUBE_DIFFERENTIAL_SEED ?? 20_260_101)
const MERGE = 'application/merge-patch+json'

let twins: Twins
beforeAll(async () => {
  twins = new Twins(await startApiServer({ crds: appliedCrds }), appliedCrds)
})
afterAll(() => twins.real.stop())

async function write(request: ApiRequest & { name: string }, context: unknown = request) {
  const outcome = await twins.send(request)
  await twins.managers(request, context)
  return outcome
}

/** Requests for one object. Each compares the replies, and then the managedFields. */
function subject(kind: string, name: string, apiVersion = 'example.com/v1') {
  const at = { apiVersion, plural: `${kind.toLowerCase()}s`, namespace: 'default', name }
  const whole = ({ metadata, ...rest }: JsonObject) => ({
    apiVersion,
    kind,
    metadata: { name, ...(metadata as JsonObject) },
    ...rest,
  })
  return {
    apply: (fieldManager: string, body: JsonObject, more: { force?: boolean; subresource?: 'status' } = {}) =>
      write({ ...at, verb: 'patch', patchType: APPLY, fieldManager, body: whole(body), ...more }),
    create: (fieldManager: string, body: JsonObject) =>
      write({ ...at, verb: 'create', fieldManager, body: whole(body) }),
    patch: (fieldManager: string, body: JsonObject) =>
      write({ ...at, verb: 'patch', patchType: MERGE, fieldManager, body }),
    get: async () => (await twins.send({ ...at, verb: 'get' })).body,
    remove: () => twins.send({ ...at, verb: 'delete' }),
    managers: () => twins.managers(at),
  }
}

test('the version 1 lets an apply only create, even where an object has that version', async () => {
  const { apply } = subject('ConfigMap', 'first', 'v1')
  const body = { metadata: { resourceVersion: '1' }, data: { a: 'b' } }
  expect(await apply('me', body)).toMatchObject({ code: 200, body })
  expect(await apply('me', body)).toMatchObject({ code: 409 })
})

test('an apply creates, conflicts, forces, and removes what only it had', async () => {
  const { apply, managers } = subject('Gizmo', 'shared')
  const spec = { note: 'a', tags: ['x'], ports: [{ port: 1 }], selector: { a: 'a' } }
  const created = await apply('me', { spec })
  expect((await managers())['me Apply']?.fieldsV1).toEqual({
    'f:spec': {
      'f:note': {},
      'f:tags': { 'v:"x"': {} },
      'f:ports': { 'k:{"port":1,"protocol":"TCP"}': { '.': {}, 'f:port': {} } },
      'f:selector': {},
    },
  })
  expect(await apply('me', { spec })).toEqual(created)

  const theirs = { spec: { note: 'a', tags: ['y'], selector: { b: 'b' } } }
  expect(await apply('you', theirs)).toMatchObject({
    code: 409,
    message: 'Apply failed with 1 conflict: conflict with "me": .spec.selector',
  })
  await apply('you', theirs, { force: true })
  expect((await apply('me', {})).body?.spec).toEqual({ size: 1, ...theirs.spec })
})

test('a custom resource refuses a null, also one that is left of an emptied object', async () => {
  const { apply } = subject('Gizmo', 'emptied')
  expect(await apply('me', { spec: { limits: null } })).toMatchObject({ code: 422 })
  await apply('me', { spec: { limits: { cpu: '1' }, tags: ['a'] } })
  expect(await apply('me', { spec: { limits: {} } })).toMatchObject({ code: 422 })
  expect((await apply('me', { spec: { tags: [] } })).body?.spec).toBeUndefined()
})

test('a patch of managedFields hands what was created over to the applier', async () => {
  const { apply, create, patch, get } = subject('ConfigMap', 'taken-over', 'v1')
  await create('me', { data: { old: 'a', kept: 'a' } })
  const [entry] = (await get())?.metadata.managedFields as JsonObject[]
  await patch('me', { metadata: { managedFields: [{ ...entry, operation: 'Apply' }] } })
  expect((await apply('me', { data: { kept: 'b' } })).body?.data).toEqual({ kept: 'b' })
})

test.each([[[{}]], [[]]])(
  'after managedFields are cleared by %j, the past is before-first-apply',
  async (none) => {
    const { apply, create, patch, managers } = subject('ConfigMap', `cleared-${none.length}`, 'v1')
    await create('me', { data: { a: 'a' } })
    await patch('me', { metadata: { managedFields: [{ manager: 'unreadable' }] } })
    await patch('me', { metadata: { managedFields: none } })
    await patch('me', { data: { b: 'b' } })
    expect(await managers()).toEqual({})
    expect(await apply('me', { data: { a: 'b' } })).toMatchObject({ code: 409 })
    await apply('me', { data: { c: 'c' } })
    expect(Object.keys(await managers()).sort()).toEqual(['before-first-apply Update', 'me Apply'])
  },
)

test.each<[number, string, JsonObject]>([
  [500, 'an unknown field', { spec: { colour: 'red' } }],
  [500, 'an unknown field of the metadata', { metadata: { label: {} } }],
  [500, 'an unknown field in an atomic value', { spec: { selector: { c: 'c' } } }],
  [500, 'a wrong type', { spec: { args: [1] } }],
  [500, 'a repeated key', { spec: { ports: [{ port: 1 }, { port: 1, protocol: 'TCP' }] } }],
  [500, 'a repeated member of a set', { spec: { tags: ['a', 'a'] } }],
  [500, 'an item without its key', { status: { conditions: [{ status: 'True' }] } }],
  [400, 'managedFields', { metadata: { managedFields: [{ manager: 'me' }] } }],
  [400, 'another name', { metadata: { name: 'other' } }],
  [400, 'another kind', { kind: 'Blob' }],
  [400, 'no apiVersion', { apiVersion: undefined }],
])('%d for %s', async (code, _, body) => {
  expect(await subject('Gizmo', 'refused').apply('me', body)).toMatchObject({ code })
})

describe.each<[string, string, JsonObject]>([
  ['ConfigMap', 'v1', {}],
  ['Service', 'v1', { spec: { ports: [{ port: 80 }] } }],
  ['Lease', 'coordination.k8s.io/v1', {}],
  ['Gizmo', 'example.com/v1', {}],
])('the guards of an apply to a %s', (kind, apiVersion, content) => {
  test.each([
    [['resourceVersion'], { deleted: 200, recreated: 409, changed: 409 }],
    [['uid'], { deleted: 409, recreated: 422, changed: 200 }],
    [['uid', 'resourceVersion'], { deleted: 409, recreated: 409, changed: 409 }],
  ])('%j', async (guards, expected) => {
    for (const subresource of [undefined, 'status'] as const) {
      for (const [fate, code] of Object.entries(expected)) {
        const name = [fate, ...guards, subresource ?? 'main'].join('-').toLowerCase()
        const { apply, patch, remove } = subject(kind, name, apiVersion)
        const { body } = await apply('me', content)
        if (fate === 'changed') await patch('you', { metadata: { labels: { a: 'b' } } })
        else await remove()
        if (fate === 'recreated') await apply('me', content)
        const metadata = Object.fromEntries(guards.map((guard) => [guard, body?.metadata[guard]]))
        const outcome = await apply('me', { ...content, metadata }, { force: true, subresource })
        if (!subresource) expect([fate, outcome.code]).toEqual([fate, code])
      }
    }
  })
})

/** Makes a write change something. Whether one that the server undoes gets a new version depends on the clock. */
const stamped = (body: JsonObject, step: number) => ({
  ...body,
  metadata: { ...(body.metadata as JsonObject), annotations: { [`step-${step}`]: 'done' } },
  ...('status' in body && { status: { ...(body.status as JsonObject), observedGeneration: step + 1 } }),
})

const luck = dice(SEED)
test.each(bodies(luck))('random writes of three managers to $type.plural', async ({ type, body }) => {
  const codes = new Set<number>()
  const expectSameEvents = await twins.watch(type)
  for (let round = 0; round < 12; round++) {
    const name = `random-${round}`
    const sent: unknown[] = []
    for (let step = 0; step < 10; step++) {
      const at = { ...type, name, fieldManager: luck.one(['a', 'b', 'c']), body: stamped(body(name), step) }
      const subresource =
        step > 0 && 'status' in at.body ? luck.one([undefined, undefined, 'status']) : undefined
      const resourceVersion = twins.embedded.find(type, name)?.metadata.resourceVersion
      const current = { ...at.body, metadata: { ...at.body.metadata, resourceVersion } }
      const request = luck.one<ApiRequest & { name: string }>([
        { ...at, verb: 'patch', patchType: APPLY, subresource },
        { ...at, verb: 'patch', patchType: APPLY, subresource, force: true },
        { ...at, verb: 'patch', patchType: APPLY, subresource, force: true },
        { ...at, verb: 'patch', patchType: MERGE, subresource },
        resourceVersion ? { ...at, verb: 'update', subresource, body: current } : { ...at, verb: 'create' },
      ])
      sent.push(request)
      codes.add((await write(request, sent)).code)
    }
  }
  await expectSameEvents()
  expect([...codes]).toEqual(expect.arrayContaining([200, 409]))
})
