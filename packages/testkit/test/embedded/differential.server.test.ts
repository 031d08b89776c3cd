import { afterAll, beforeAll, describe, expect, test } from '@jest/globals'
import type { ApiRequest } from '@purekube/adapter/internal/ports'
import type { JsonObject } from '@purekube/core'
import { eventually, startApiServer } from '@purekube/testkit'
import { BUILT_IN } from '../../src/embedded/built-in/kinds.js'
import { chance, KINDS } from './contents.js'
import { crds } from './crds.js'
import { EXAMPLES } from './examples.js'
import { NAMESPACES, nextOperation } from './operations.js'
import { Twins, type Outcome } from './twins.js'

const OPERATIONS = 2500
const SEED = Number(process.env.PUREKUBE_DIFFERENTIAL_SEED ?? 20_260_101)

let twins: Twins
beforeAll(async () => {
  twins = new Twins(await startApiServer({ crds }))
  for (const name of NAMESPACES) await createNamespace(name)
})
afterAll(() => twins.real.stop())

const namespaces = { apiVersion: 'v1', plural: 'namespaces' }
const createNamespace = (name: string) =>
  twins.send({ ...namespaces, verb: 'create', body: { metadata: { name } } })

test('built-in kinds have the plural, scope and status subresource that discovery gives', async () => {
  for (const { type } of BUILT_IN) {
    const { body } = await twins.real.request(
      'GET',
      `/${type.apiVersion === 'v1' ? 'api' : 'apis'}/${type.apiVersion}`,
    )
    const resources = body.resources as { name: string; kind: string; namespaced: boolean }[]
    expect(resources.find(({ name }) => name === type.plural)).toMatchObject({
      kind: type.kind,
      namespaced: type.scope === 'Namespaced',
    })
    expect([type.kind, resources.some(({ name }) => name === `${type.plural}/status`)]).toEqual([
      type.kind,
      type.statusSubresource,
    ])
  }
})

test.each(EXAMPLES)(
  'a $manifest.kind is defaulted, edited and deleted alike ($#)',
  async ({ manifest, edits }) => {
    const { plural = '', scope } = twins.embedded.typeOf(manifest.apiVersion, manifest.kind) ?? {}
    const { name } = manifest.metadata
    const at = {
      apiVersion: manifest.apiVersion,
      plural,
      name,
      namespace: scope === 'Cluster' ? undefined : 'default',
    }
    expect(await twins.send({ ...at, verb: 'create', body: manifest })).toMatchObject({ code: 200 })
    await twins.send({ ...at, verb: 'update', body: manifest })
    for (const body of edits)
      await twins.send({ ...at, verb: 'patch', patchType: 'application/merge-patch+json', body })
    await twins.send({
      ...at,
      verb: 'patch',
      patchType: 'application/merge-patch+json',
      subresource: 'status',
      body: { metadata: { labels: { a: 'b' } } },
    })
    await twins.send({ ...at, verb: 'delete' })
    await twins.send({ ...at, verb: 'update', body: manifest })
    await twins.send({ ...at, verb: 'delete' })
  },
)

describe('on both servers', () => {
  const widgets = { apiVersion: 'example.com/v1', plural: 'widgets', namespace: 'default' }
  const create = (metadata: JsonObject, namespace = 'default') =>
    twins.send({
      ...widgets,
      namespace,
      verb: 'create',
      body: { apiVersion: 'example.com/v1', kind: 'Widget', metadata },
    })
  const patch = (name: string, body: JsonObject, subresource?: 'status') =>
    twins.send({
      ...widgets,
      verb: 'patch',
      patchType: 'application/merge-patch+json',
      name,
      body,
      subresource,
    })

  test('a version guards a patch, and a uid guards the object but not its status', async () => {
    const name = 'guarded'
    const { resourceVersion } = (await create({ name })).body?.metadata ?? {}
    expect(await patch(name, { spec: { size: 2 } })).toMatchObject({ code: 200 })
    expect(await patch(name, { metadata: { resourceVersion } })).toMatchObject({ code: 409 })
    expect(await patch(name, { metadata: { resourceVersion } }, 'status')).toMatchObject({ code: 409 })
    const wrongUid = { metadata: { uid: 'wrong' }, status: { ready: true } }
    expect(await patch(name, wrongUid)).toMatchObject({ code: 422 })
    expect(await patch(name, wrongUid, 'status')).toMatchObject({ body: { status: { ready: true } } })
  })

  test('removing the last finalizer deletes, and the event still shows the finalizer', async () => {
    const [name, finalizers] = ['held', ['example.com/hold']]
    await create({ name, finalizers })
    const { resourceVersion } = (await twins.send({ ...widgets, verb: 'delete', name })).body?.metadata ?? {}
    const events = await twins.watch(widgets)
    const { body } = await patch(name, { metadata: { finalizers: null }, spec: { size: 5 } })
    expect(body).toMatchObject({ metadata: { resourceVersion }, spec: { size: 5 } })
    expect(body?.metadata.finalizers).toBeUndefined()
    expect(await events()).toMatchObject([{ type: 'DELETED', object: { metadata: { finalizers } } }])
    expect(await patch(name, { status: { ready: true } }, 'status')).toMatchObject({ code: 404 })
  })

  test('a terminating namespace takes no new object', async () => {
    await createNamespace('closing')
    await twins.send({ ...namespaces, verb: 'delete', name: 'closing' })
    const probe = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'probe', namespace: 'closing' } }
    await eventually(() => expect(twins.real.create(probe)).rejects.toThrow('403'))
    expect(await create({ name: 'late' }, 'closing')).toMatchObject({ code: 403 })
  })

  test.each<[number, ApiRequest]>([
    [404, { apiVersion: 'v1', plural: 'gizmos', verb: 'get', name: 'a' }],
    [404, { ...namespaces, plural: 'nodes', namespace: 'default', verb: 'get', name: 'a' }],
    [405, { apiVersion: 'v1', plural: 'secrets', verb: 'create', body: {} }],
    [400, { ...widgets, verb: 'create', body: { metadata: { name: 'untyped' } } }],
    [400, { ...widgets, verb: 'list', continue: 'nonsense' }],
    [400, { ...namespaces, verb: 'create', body: { metadata: { name: 'a', labels: { a: 1 } } } }],
  ])('a malformed request gives %i (%#)', async (code, request) => {
    expect(await twins.send(request)).toMatchObject({ code })
  })
})

test(`${OPERATIONS} generated operations give the same statuses, objects and watch events`, async () => {
  const watched = KINDS.flatMap(({ apiVersion, kind, plural }) =>
    (kind === 'Planet' ? [undefined] : NAMESPACES).map((namespace) => ({ apiVersion, plural, namespace })),
  )
  const watches = await Promise.all(watched.map((collection) => twins.watch(collection)))
  const dice = chance(SEED)
  const seen = new Set<string>()

  for (let count = 0; count < OPERATIONS; count++) {
    const request = nextOperation(dice, twins.embedded)
    if (request.verb === 'list') {
      const { code, pages } = await twins.list(request)
      seen.add(`list ${code === 200 ? (pages.length > 1 ? 'paged' : 'whole') : code}`)
    } else {
      const before = twins.embedded.version
      const label = describeOutcome(request, await twins.send(request), before)
      seen.add(label).add(`${request.plural} ${label}`)
      if (request.verb === 'create' && label === 'create ADDED') await stopManagingFields(request)
    }
  }

  for (const compareEvents of watches) {
    expect(new Set((await compareEvents()).map(({ type }) => type))).toEqual(
      new Set(['ADDED', 'MODIFIED', 'DELETED']),
    )
  }
  const forEachKind = [
    'create ADDED',
    'create 422',
    'update MODIFIED',
    'update no-op',
    'patch MODIFIED',
    'patch no-op',
    'patch 409',
    'patch 422',
    'delete DELETED',
    'delete MODIFIED',
  ]
  const wanted = [
    ...KINDS.flatMap(({ plural }) => forEachKind.map((label) => `${plural} ${label}`)),
    ...[
      'get no-op',
      'get 404',
      'list whole',
      'list paged',
      'list 400',
      'create 400',
      'create 409',
      'create 500',
    ],
    ...[
      'update 400',
      'update 404',
      'update 409',
      'update 422',
      'update DELETED',
      'patch 404',
      'patch DELETED',
    ],
    ...[
      'update/status MODIFIED',
      'update/status 409',
      'patch/status MODIFIED',
      'patch/status no-op',
      'patch/status 404',
      'patch/status 409',
    ],
    ...['delete no-op', 'delete 404', 'delete 409'],
  ]
  expect(wanted.filter((label) => !seen.has(label))).toEqual([])
})

function describeOutcome(request: ApiRequest, { code }: Outcome, versionBefore: number) {
  const verb = 'subresource' in request && request.subresource ? `${request.verb}/status` : request.verb
  return `${verb} ${code === 200 ? (twins.embedded.history[versionBefore]?.event.type ?? 'no-op') : code}`
}

/**
 * The model has no managedFields. On the real server, a write whose content is discarded can still reorder
 * them, depending on the second in which it lands, and so make a version. Once emptied they stay empty.
 */
function stopManagingFields(created: ApiRequest & { verb: 'create' }) {
  const { name } = created.body.metadata as { name: string }
  const body = { metadata: { managedFields: [{}], annotations: { unmanaged: '' } } }
  return twins.send({ ...created, verb: 'patch', patchType: 'application/merge-patch+json', name, body })
}
