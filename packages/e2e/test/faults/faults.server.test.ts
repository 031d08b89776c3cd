import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { crds, loadKubeConfig, manifests } from '@purekube/adapter'
import type { Manifest } from '@purekube/core'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { setTimeout as sleep } from 'node:timers/promises'
import { startController } from '@purekube/e2e/cluster'
import { startProxy, status, type Passage, type Protocol } from './proxy.js'
import { NAMES, shelf } from './shelf.js'
import { GROUP, widgets, widgetsIn } from './widgets.js'

const LIMITED = 'system:serviceaccount:permission:purekube-widgets'

let server: RealApiServer
beforeAll(async () => void (server = await startApiServer({ crds: crds(widgets), users: [LIMITED] })))
afterAll(() => server.stop())

interface Options {
  group?: string
  user?: string
  protocol?: Protocol
}

async function setUp(namespace: string, { group = GROUP, user = 'controller', protocol }: Options) {
  const proxy = await startProxy(await loadKubeConfig({ file: server.kubeconfigFor(user) }), protocol)
  const running = await startController(server, widgetsIn(group), {
    clusters: { main: proxy.credentials },
    namespaces: [namespace],
    healthProbeBindAddress: '127.0.0.1:0',
    requestTimeoutSeconds: 3,
    watchTimeoutSeconds: 2,
  })
  const logged = (msg: string, fields: Record<string, unknown> = {}) =>
    eventually(() => expect(running.logs).toContainEqual(expect.objectContaining({ msg, ...fields })))
  await logged('serving')
  const { address } = running.logs.find(({ msg }) => msg === 'serving')!
  const probe = async (path: string) => {
    const reply = await fetch(`http://${address}${path}`)
    return `${reply.status} ${await reply.text()}`
  }
  return { ...shelf(server, namespace, group), proxy, running, logged, probe }
}

/** Runs a fault. Afterwards the controller must be alive, follow a further change, and have made no storm. */
async function survives(
  namespace: string,
  fault: (bench: Awaited<ReturnType<typeof setUp>>) => Promise<unknown>,
  options: Options = {},
) {
  const started = performance.now()
  const bench = await setUp(namespace, options)
  try {
    if (options.group === undefined) await bench.fill().then(() => bench.converges('red'))
    await fault(bench)
    await bench.paint('white')
    await bench.converges('white')
    await eventually(async () => expect(await bench.probe('/readyz')).toBe('200 ok'))
    const versions = bench.proxy.passages.flatMap(({ isWatch, httpVersion }) => (isWatch ? httpVersion : []))
    expect(new Set(versions)).toEqual(new Set([options.protocol === 'http/1.1' ? '1.1' : '2.0']))
    // Each key may retry once a second, and each watch is renewed every two.
    const seconds = (performance.now() - started) / 1000
    expect(bench.proxy.passages.length).toBeLessThan(100 + 7 * seconds)
    expect(
      bench.running.logs.filter(({ level }) => level === 'warn' || level === 'error').length,
    ).toBeLessThan(20 + 2 * seconds)
  } finally {
    await bench.running.stop().finally(bench.proxy.close)
  }
}

const isList = ({ method, isWatch }: Passage) => method === 'GET' && !isWatch
const expire = ({ response }: Passage) =>
  response.end(`${JSON.stringify({ type: 'ERROR', object: status(410, 'Expired') })}\n`)
const containing = expect.stringContaining

const PROTOCOLS = ['h2', 'http/1.1'] as const
const survivesOn = (protocol: Protocol) => (name: string, fault: Parameters<typeof survives>[1]) =>
  survives(`${name}-${protocol.replace(/\W/g, '')}`, fault, { protocol })

test('the API server is killed and restarted', async () => {
  let restart: () => void
  const restarted = new Promise<void>((resolve) => (restart = resolve)).then(() =>
    server.restart({ downtimeSeconds: 1 }),
  )
  let waiting = PROTOCOLS.length
  const run = (protocol: Protocol) =>
    survivesOn(protocol)('restart', async ({ logged, probe }) => {
      if (--waiting === 0) restart()
      await restarted
      await logged('not working')
      expect(await probe('/healthz')).toBe('200 ok')
    })
  await Promise.all(PROTOCOLS.map(run))
})

for (const protocol of PROTOCOLS) {
  const survives = survivesOn(protocol)

  test.concurrent(`${protocol}: connections are reset, idle ones and busy ones`, () =>
    survives('reset', async ({ proxy, paint, converges, logged }) => {
      proxy.reset()
      let resets = 0
      proxy.fault = (passage) =>
        passage.method === 'PATCH' && resets++ < 3 ? proxy.reset() : passage.forward()
      await paint('blue').then(() => converges('blue'))
      await logged('reconcile failed', { error: containing('ECONNRESET'), retrySeconds: expect.any(Number) })
    }),
  )

  test.concurrent(`${protocol}: every connection goes silent`, () =>
    survives('silence', async ({ proxy, paint, converges, logged }) => {
      // A watch that is just being renewed would escape.
      await new Promise<void>((resolve) => {
        proxy.fault = (passage) => {
          if (!passage.isWatch || !passage.url.pathname.endsWith('widgets')) return passage.forward()
          proxy.fault = undefined
          proxy.silence(proxy.passages)
          resolve()
        }
      })
      await paint('blue').then(() => converges('blue'))
      await logged('not working', { error: containing('no complete reply') })
    }),
  )

  test.concurrent(`${protocol}: pooled connections go silent while the watches live`, () =>
    survives('pooled', async ({ proxy, paint, converges, logged }) => {
      // Idle sockets are dropped after a while, so the silence falls when they have just been used.
      proxy.fault = (passage) => {
        if (!passage.url.pathname.endsWith('/status')) return passage.forward()
        proxy.fault = undefined
        proxy.silence(proxy.passages.filter(({ method }) => method !== 'GET'))
      }
      await paint('blue').then(() => converges('blue'))
      await logged('reconcile failed', { error: containing('no complete reply') })
    }),
  )

  test.concurrent(`${protocol}: a watch gets 410, and so does a page of the list that follows`, () =>
    survives('expired', async ({ proxy, paint, converges }) => {
      const struck = { watches: 0, pages: 0 }
      proxy.fault = (passage) => {
        const { pathname, searchParams } = passage.url
        if (!pathname.endsWith('widgets')) return passage.forward()
        if (passage.isWatch && struck.watches++ === 0) return expire(passage)
        if (searchParams.has('continue') && struck.pages++ === 0)
          return passage.response.writeHead(410).end(JSON.stringify(status(410, 'Expired')))
        if (isList(passage)) searchParams.set('limit', '2')
        passage.forward()
      }
      await eventually(() => expect(struck.watches).toBeGreaterThan(0))
      await paint('blue').then(() => converges('blue'))
      expect(struck.pages).toBeGreaterThanOrEqual(3)
    }),
  )

  test.concurrent.each(['resumed', 'relisted'])(
    `${protocol}: objects are deleted and recreated in a gap, which is then %s`,
    (how) =>
      survives(`gap-${how}`, async ({ proxy, widget, child, converges }) => {
        proxy.fault = ({ socket }) => socket.destroy()
        proxy.reset()
        await server.delete(widget('a'))
        await server.create({ ...widget('a'), spec: { colour: 'red' } })
        await server.delete(child('b'))
        const expired = new Set<string>()
        proxy.fault = (passage) => {
          if (how === 'resumed' || !passage.isWatch || expired.has(passage.url.pathname))
            return passage.forward()
          expired.add(passage.url.pathname)
          expire(passage)
        }
        await converges('red')
        expect(expired.size).toBe(how === 'resumed' ? 0 : 2)
      }),
  )

  test.concurrent(`${protocol}: 429 with Retry-After is obeyed`, () =>
    survives('throttled', async ({ proxy, paint, converges }) => {
      const tries: number[] = []
      proxy.fault = (passage) => {
        if (!passage.url.pathname.endsWith('configmaps/a') || tries.push(passage.at) > 2)
          return passage.forward()
        passage.response
          .writeHead(429, { 'retry-after': '1' })
          .end(JSON.stringify(status(429, 'TooManyRequests')))
      }
      await paint('blue').then(() => converges('blue'))
      expect(Math.min(tries[1]! - tries[0]!, tries[2]! - tries[1]!)).toBeGreaterThan(900)
    }),
  )

  test.concurrent(`${protocol}: the reply to a write is lost after it has landed`, () =>
    survives('lost', async ({ proxy, child, paint, converges }) => {
      const lost = new Map<string, number | undefined>()
      proxy.fault = ({ method, socket, forward }) => {
        if (method === 'GET' || lost.has(method)) return forward()
        lost.set(method, undefined)
        forward((reply) => (lost.set(method, reply.resume().statusCode), socket.destroy()))
      }
      await server.delete(child('a'))
      await converges('red')
      await paint('blue').then(() => converges('blue'))
      await eventually(() => expect(Object.fromEntries(lost)).toEqual({ POST: 201, PATCH: 200 }))
    }),
  )
}

test.concurrent('a CRD arrives late, is removed, and comes back', () => {
  const group = 'late.example.test'
  const [crd] = crds(widgetsIn(group)) as [Manifest]
  return survives(
    'late',
    async ({ fill, converges, logged, probe, running }) => {
      const missing = () =>
        eventually(async () => expect(await probe('/readyz')).toMatch(/^503 .*install its CRD/))
      await missing()
      await logged('not working', { error: containing('install its CRD') })
      expect(await probe('/healthz')).toBe('200 ok')
      await server.installCrds([crd])
      await running.ready
      await fill().then(() => converges('red'))
      await logged('working again')

      await server.delete(crd)
      await missing()
      await eventually(async () => expect(await server.get(crd)).toBeNull())
      await server.installCrds([crd])
      await fill('blue').then(() => converges('blue'))
    },
    { group },
  )
})

test.concurrent('a CRD without a status subresource is named', () => {
  const group = 'plain.example.test'
  const [crd] = crds(widgetsIn(group)) as [Manifest]
  const plain = JSON.parse(JSON.stringify(crd, (key, value) => (key === 'subresources' ? undefined : value)))
  return survives(
    'plain',
    async ({ fill, logged }) => {
      await server.installCrds([plain])
      await fill()
      await logged('a conflict persists', { fix: 'give the CRD of Widget a status subresource' })
      await server.installCrds([crd])
    },
    { group },
  )
})

test.concurrent('a permission is withdrawn and restored', async () => {
  const namespace = 'permission'
  const deployed = manifests(widgets, { namespace, image: 'widgets', watchNamespaces: [namespace] })
  const binding = deployed.find(({ kind }) => kind === 'RoleBinding')!
  await server.load(deployed)
  await survives(
    namespace,
    async ({ paint, converges, logged, probe, proxy }) => {
      await server.delete(binding)
      await logged('not working', { error: containing('grant get, list and watch') })
      expect(await probe('/readyz')).toMatch(/^503 .*403 Forbidden/)
      const before = proxy.passages.length
      await paint('blue')
      await sleep(1000)
      const writes = proxy.passages.slice(before).filter(({ method }) => method !== 'GET')
      expect(writes.length).toBeLessThan(10 * NAMES.length)
      await server.create(binding)
      await converges('blue')
    },
    { user: LIMITED },
  )
})
