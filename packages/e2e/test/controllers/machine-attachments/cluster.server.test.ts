import { afterAll, beforeAll, expect, test } from '@jest/globals'
import type { JsonObject, Manifest } from '@purekube/core'
import { Machine, machineAttachments, NetworkInterface, Volume } from '@purekube/core/machine-attachments'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { describeWithCrds, loadSample, startController, writesBy } from '@purekube/e2e/cluster'
import { ephemeralVolume, machine, patched } from './support.js'

describeWithCrds(
  'machine-attachments',
  machineAttachments,
)(({ load }) => {
  let server: RealApiServer
  let running: Awaited<ReturnType<typeof startController>>
  let web: Manifest

  const statusOf = async (object: Manifest) =>
    (await server.get(object))?.status as Record<string, JsonObject[]>
  const children = async (namespace: string) =>
    [
      ...(await server.list(NetworkInterface, { namespace })),
      ...(await server.list(Volume, { namespace })),
    ].map(({ metadata }) => metadata.name)

  beforeAll(async () => {
    server = await startApiServer({ crds: await load(), audit: true, garbageCollector: true })
    web = (await server.load(await loadSample('machine-attachments'))).find(
      ({ kind }) => kind === Machine.kind,
    )!
    running = await startController(server, machineAttachments)
  })

  afterAll(async () => {
    await running?.stop()
    await server?.stop()
  })

  test('the sample converges, and what was right is not rewritten', async () => {
    const before = web.status as Record<string, JsonObject[]>
    await eventually(async () => {
      expect(await statusOf(web)).toEqual({
        ...before,
        networkInterfaces: [
          expect.objectContaining({ name: 'primary', phase: 'Bound' }),
          { ...before.networkInterfaces?.[0], virtualIP: '203.0.113.7' },
        ],
        volumes: [
          before.volumes?.[0],
          expect.objectContaining({ name: 'tmp', phase: 'Bound' }),
          expect.objectContaining({ name: 'uploads', phase: 'Pending' }),
        ],
      })
      expect(await children('shop')).toEqual(['web-0-primary', 'web-admin', 'web-0-root'])
      expect(await server.list({ apiVersion: 'v1', kind: 'Event' }, { namespace: 'shop' })).toMatchObject([
        {
          message: 'Failed binding volume(s): [volume shop-uploads not found]',
          source: { component: 'machines' },
        },
      ])
    })
  })

  test('a volume that appears later is bound', async () => {
    await server.create({
      apiVersion: Volume.apiVersion,
      kind: Volume.kind,
      metadata: { namespace: 'shop', name: 'shop-uploads' },
      spec: { claimRef: { name: 'web-0', uid: web.metadata.uid } },
    })
    await eventually(async () => expect((await statusOf(web)).volumes?.[2]?.phase).toBe('Bound'))
  })

  test('nothing is written after a restart', async () => {
    await running.stop()
    const earlier = (await writesBy(server)).length
    running = await startController(server, machineAttachments)
    await running.ready
    // Once a later Machine has been served, the sample's has had its turn.
    const spec = { machineClassRef: { name: 'small' }, volumes: [{ name: 'tmp', emptyDisk: {} }] }
    const [probe] = await server.load([patched(machine(spec), { metadata: { name: 'probe' }, status: null })])
    await eventually(async () => expect((await statusOf(probe!))?.volumes).toHaveLength(1))
    await running.stop()
    await eventually(async () =>
      expect((await writesBy(server)).slice(earlier)).toMatchObject([{ name: 'probe' }]),
    )
    running = await startController(server, machineAttachments)
  })

  test("a refused create is reported in the server's words, and holds up nothing else", async () => {
    const volumes = [ephemeralVolume('bad', { metadata: { labels: { a: 'b c' } } }), ephemeralVolume('good')]
    const [object] = await server.load([machine({ machineClassRef: { name: 'small' }, volumes })])
    await eventually(async () => {
      expect((await statusOf(object!)).volumes).toMatchObject([{ phase: 'Pending' }, { phase: 'Bound' }])
      expect(await server.list({ apiVersion: 'v1', kind: 'Event' }, { namespace: 'default' })).toContainEqual(
        expect.objectContaining({
          message: expect.stringMatching(/\[volume m-bad cannot be created: .*metadata\.labels/),
        }),
      )
    })
    await server.delete(object!)
  })

  test('the garbage collector takes the ephemeral children with their Machine, and no others', async () => {
    await server.delete(web)
    await eventually(async () => expect(await children('shop')).toEqual(['web-admin', 'shop-uploads']), {
      timeoutSeconds: 90,
    })
    expect((await writesBy(server)).filter(({ verb }) => verb === 'delete')).toMatchObject([
      { name: 'web-0-scratch' },
    ])
  })
})
