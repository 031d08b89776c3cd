import { getMaxListeners } from 'node:events'
import { describe, expect, jest, test } from '@jest/globals'
import { InputError, type RunOptions } from '@purekube/adapter'
import { eventually } from '@purekube/testkit'
import { execFile } from 'node:child_process'
import { getEventListeners, once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { register, Registry } from 'prom-client'
import { repository } from '@purekube/e2e/cluster'
import { directory, listen, mockServer } from '@purekube/e2e/loopback'
import { credentials, start } from '@purekube/e2e/ringer'

const rang = (rung: string[], ...inputs: string[]) => eventually(() => expect(rung).toEqual(inputs))

function gate() {
  let open!: () => void
  return { opened: new Promise<void>((resolve) => (open = resolve)), open }
}

test.each<[Partial<RunOptions>, string]>([
  [{ concurrency: 0 }, 'concurrency must be a whole number from 1 up, not 0'],
  [{ concurrency: 1.5 }, 'not 1.5'],
  [{ namespaces: ['Prod'] }, 'namespace "Prod" is not valid'],
  [{ namespaces: [] }, 'leave it out to watch all'],
  [{ handlers: [] }, 'ringer talks to the system bell, which has no handler'],
  [{ drainSeconds: NaN }, 'drainSeconds must be a number'],
  [{ requestTimeoutSeconds: 0 }, 'requestTimeoutSeconds must be a number'],
  [{ watchTimeoutSeconds: Infinity }, 'watchTimeoutSeconds must be a number'],
  [{ metricsBindAddress: '8080' }, 'the metrics address "8080" is not valid'],
  [{ leaderElection: { name: 'a/b' } }, 'the lease name "a/b" is not valid'],
  [{ leaderElection: { namespace: 'a.b' } }, 'the lease namespace "a.b" is not valid'],
  [{ leaderElection: { renewSeconds: 20 } }, 'leaseSeconds > renewSeconds'],
  [{ clusters: { main: Promise.resolve() as never } }, 'clusters.main must be a KubeConfig'],
])('%j is refused before anything starts', (options, message) => {
  expect(() => start(options)).toThrow(InputError)
  expect(() => start(options)).toThrow(message)
})

describe('stopping', () => {
  test('lets a running plan finish, and flushes the journal', async () => {
    const { opened, open } = gate()
    const journal = join(directory, 'journal')
    const { rung, stop, logs, signal } = start({ journal }, () => opened)
    await rang(rung, 'one')
    const stopped = stop()
    await eventually(() => expect(logs.at(-1)).toMatchObject({ msg: 'stopping', running: 1 }))
    open()
    await stopped
    expect(rung).toEqual(['one', 'two'])
    expect(readFileSync(journal, 'utf8')).toMatch(/^{.*"two".*}\n$/)
    expect(getEventListeners(signal, 'abort')).toEqual([])
  })

  test('aborts a handler that outlasts the drain, and starts no further action', async () => {
    const { rung, stop, logs } = start({ drainSeconds: 0.01 }, (_, { signal }) => once(signal, 'abort'))
    await rang(rung, 'one')
    await stop()
    await new Promise(setImmediate)
    expect(rung).toEqual(['one'])
    expect(logs.at(-1)).toMatchObject({ level: 'warn', msg: 'the time to drain is over', running: 1 })
  })

  test('before the start does nothing', async () => {
    const { ready, done, rung } = start({ signal: AbortSignal.abort() })
    await done
    await expect(ready).rejects.toThrow('stopped before its caches had synced')
    expect(rung).toEqual([])
  })
})

describe('a wake from outside', () => {
  test('makes one more run of a flood, and none before the start or after the stop', async () => {
    const { opened, open } = gate()
    const { rung, wake, stop } = start({}, () => opened)
    wake('ringer')
    await rang(rung, 'one')
    for (let i = 0; i < 10_000; i++) wake('ringer')
    open()
    await rang(rung, 'one', 'two', 'one', 'two')
    const stopped = stop()
    await stopped
    wake('ringer')
    await new Promise(setImmediate)
    expect(rung).toHaveLength(4)
  })

  test('of an unknown controller is bad input', async () => {
    const { wake, stop } = start()
    expect(() => wake('wringer')).toThrow(
      new InputError('wake: unknown controller "wringer" (known: ringer)'),
    )
    await stop()
  })
})

describe('with a lease', () => {
  async function leaseServer() {
    const state = { holder: '' }
    const server = await mockServer((response, { method, body }) => {
      const stolen = method === 'PUT' && state.holder === 'thief'
      if (method === 'PUT' && !stolen) state.holder = JSON.parse(body).spec.holderIdentity
      const spec = { holderIdentity: state.holder, leaseDurationSeconds: 3600 }
      response.writeHead(stolen ? 409 : 200).end(JSON.stringify({ metadata: {}, spec }))
    }, 'http')
    const options = {
      clusters: { main: credentials(server.cluster.server, 'home') },
      leaderElection: { leaseSeconds: 60, retrySeconds: 0.02 },
    }
    return { state, server, options }
  }

  test('a standby is ready and does nothing, until the lease is free', async () => {
    const { state, server, options } = await leaseServer()
    state.holder = 'thief'
    const { ready, rung, stop, wake } = start(options)
    await ready
    wake('ringer')
    await eventually(() => expect(server.requests.length).toBeGreaterThan(2))
    expect(server.requests[0]?.url).toBe(
      '/apis/coordination.k8s.io/v1/namespaces/home/leases/purekube-ringer',
    )
    expect(rung).toEqual([])
    state.holder = ''
    await rang(rung, 'one', 'two')
    await stop()
    expect(state.holder).toBe('')
  })

  test('a freeze between two actions stops the second, before any timer has fired', async () => {
    const { options } = await leaseServer()
    const freeze = () => jest.spyOn(performance, 'now').mockReturnValue(performance.now() + 60_000)
    const { done, rung } = start(options, freeze)
    await expect(done.finally(() => jest.restoreAllMocks())).rejects.toThrow('lost the lease')
    expect(rung).toEqual(['one'])
  })

  test.each(['running', 'draining'])('losing it while %s ends the plan at once', async (phase) => {
    const { state, options } = await leaseServer()
    const { done, rung, stop } = start(options, (_, { signal }) => once(signal, 'abort'))
    await rang(rung, 'one')
    if (phase === 'draining') void stop()
    state.holder = 'thief'
    await expect(done).rejects.toThrow('lost the lease home/purekube-ringer')
    expect(rung).toEqual(['one'])
  })
})

test('a logger that throws breaks nothing', async () => {
  const broken = () => {
    throw new Error('no ink')
  }
  const { rung, stop } = start({ logger: { debug: broken, info: broken, warn: broken, error: broken } })
  await rang(rung, 'one', 'two')
  await stop()
})

test('a busy port or an unusable journal is bad input', async () => {
  const { host } = await listen(createServer())
  const busy = start({ healthProbeBindAddress: '127.0.0.1:0', metricsBindAddress: host })
  await expect(busy.done).rejects.toThrow(
    new RegExp(`^cannot use the metrics address "${host}": .*EADDRINUSE`),
  )
  await expect(busy.ready).rejects.toThrow(InputError)
  await expect(fetch(`http://${busy.logs[0]?.address}/healthz`)).rejects.toThrow()
  await expect(start({ journal: directory }).done).rejects.toThrow('cannot be opened as a journal')
  expect(busy.rung).toEqual([])
})

test('probes and metrics can share a port', async () => {
  const { rung, stop, logs } = start({
    healthProbeBindAddress: '127.0.0.1:0',
    metricsBindAddress: '127.0.0.1:0',
  })
  await rang(rung, 'one', 'two')
  const get = (path: string, method = 'GET') => fetch(`http://${logs[0]?.address}${path}`, { method })
  const replies = await Promise.all([
    get('/healthz'),
    get('/readyz?verbose'),
    get('/other'),
    get('/metrics', 'POST'),
  ])
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 404, 405])
  const text = await (await get('/metrics')).text()
  expect(text).toContain('controller_runtime_reconcile_total{controller="ringer",result="success"} 1')
  expect(text).toMatch(/^process_cpu_seconds_total [\d.]+$/m)
  await stop()
  expect(register.getMetricsAsArray()).toEqual([])
})

test("the caller's registry serves one run after another", async () => {
  const metrics = new Registry()
  for (const count of [2, 4]) {
    const { rung, stop } = start({ metrics })
    await rang(rung, 'one', 'two')
    expect(await metrics.metrics()).toContain(
      'controller_runtime_max_concurrent_reconciles{controller="ringer"} 16\n',
    )
    await stop()
    expect(await metrics.metrics()).toContain(
      `purekube_actions_total{controller="ringer",type="call",outcome="success"} ${count}`,
    )
  }
})

test('a program ends by itself after a run that never synced, with no signal handler or stray rejection', async () => {
  const { cluster } = await mockServer(
    (response) => response.writeHead(503, { 'retry-after': '50' }).end(),
    'http',
  )
  const program = `
    import { run } from '@purekube/adapter'
    import { endpointSlices } from '@purekube/core/endpoint-slices'
    const main = { getCurrentContext: () => '', getContextObject: () => null, getCurrentUser: () => null,
      getCurrentCluster: () => ({ server: '${cluster.server}' }) }
    const options = { leaderElection: {}, metricsBindAddress: '127.0.0.1:0', signal: AbortSignal.timeout(1000) }
    await run(endpointSlices, { clusters: { main }, ...options }).done
    await new Promise((resolve) => setTimeout(resolve, 50))
    const timers = process.getActiveResourcesInfo().filter((name) => /Timeout|TCP/.test(name))
    console.log(process.listenerCount('SIGTERM') + process.listenerCount('SIGINT'), timers.length <= 1)`
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], {
    cwd: repository,
    env: {},
  })
  expect(stdout).toBe('0 true\n')
})

test('handlers get a signal that any number may listen to, and that the end of the run aborts', async () => {
  let signal: AbortSignal | undefined
  const running = start({}, (_, context) => (signal = context.signal))
  await eventually(() => expect(signal).toBeDefined())
  expect([getMaxListeners(signal!), signal!.aborted]).toEqual([Infinity, false])
  await running.stop()
  expect(signal!.aborted).toBe(true)
})
