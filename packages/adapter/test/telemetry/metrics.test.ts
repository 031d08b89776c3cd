import { expect, test } from '@jest/globals'
import { Counter, Registry } from 'prom-client'
import { parseBindAddress } from '../../src/runtime/telemetry/address.js'
import { openMetrics } from '../../src/runtime/telemetry/metrics.js'
import { finished, loop, reconcileOf } from './support.js'

const QUEUE = 'name="shop/gadgets",controller="shop"'

async function setUp(registry = new Registry()) {
  const worker = { loop, concurrency: 3, queued: { urgent: 0, routine: 0 }, runningSeconds: [] as number[] }
  const { listener } = await openMetrics(registry, { workers: () => [worker] })
  return { listener, worker, lines: async () => (await registry.metrics()).split('\n') }
}

test("outcomes are counted under controller-runtime's results, and waiting is none", async () => {
  const { listener, lines } = await setUp()
  const reconcile = reconcileOf()
  listener({ type: 'queued', loop, retry: false })
  listener({ type: 'queued', loop, retry: true })
  listener({ type: 'started', reconcile, waitedSeconds: 4 })
  listener(finished({ type: 'success' }, { reconcile }))
  listener(finished({ type: 'success' }, { requeueSeconds: 5 }))
  listener(finished({ type: 'conflict', message: '' }, { retrySeconds: 1 }))
  listener(finished({ type: 'failure', message: '' }, { retrySeconds: 1, fault: 'threw' }))
  listener(finished({ type: 'failure', message: '' }))
  listener(finished({ type: 'waiting' }))
  expect(await lines()).toEqual(
    expect.arrayContaining([
      'controller_runtime_reconcile_total{controller="shop",result="success"} 1',
      'controller_runtime_reconcile_total{controller="shop",result="requeue_after"} 1',
      'controller_runtime_reconcile_total{controller="shop",result="requeue"} 1',
      'controller_runtime_reconcile_total{controller="shop",result="error"} 2',
      'controller_runtime_reconcile_errors_total{controller="shop"} 2',
      'controller_runtime_terminal_reconcile_errors_total{controller="shop"} 1',
      'controller_runtime_reconcile_panics_total{controller="shop"} 1',
      'controller_runtime_reconcile_time_seconds_bucket{le="0.025",controller="shop"} 5',
      `workqueue_adds_total{${QUEUE}} 2`,
      `workqueue_retries_total{${QUEUE}} 1`,
      `workqueue_queue_duration_seconds_sum{${QUEUE}} 4`,
      `workqueue_work_duration_seconds_count{${QUEUE}} 5`,
    ]),
  )
})

test('gauges are read at the scrape', async () => {
  const { worker, lines } = await setUp()
  Object.assign(worker, { queued: { urgent: 1, routine: 2 }, runningSeconds: [1, 1] })
  await lines()
  worker.runningSeconds = [5, 3]
  expect(await lines()).toEqual(
    expect.arrayContaining([
      'controller_runtime_active_workers{controller="shop"} 2',
      `workqueue_depth{${QUEUE},priority="0"} 1`,
      `workqueue_depth{${QUEUE},priority="-100"} 2`,
      `workqueue_unfinished_work_seconds{${QUEUE}} 8`,
      `workqueue_longest_running_processor_seconds{${QUEUE}} 5`,
    ]),
  )
})

test("a caller's own metric of the same name is left alone", async () => {
  const registry = new Registry()
  new Counter({ name: 'workqueue_adds_total', help: 'Theirs.', registers: [registry] })
  await expect(setUp(registry)).rejects.toThrow('already has a different workqueue_adds_total')
})

test.each([
  [':8081', { host: undefined, port: 8081 }],
  ['localhost:80', { host: 'localhost', port: 80 }],
  ['[::1]:8081', { host: '::1', port: 8081 }],
])('%s is an address', (text, address) => expect(parseBindAddress('test', text)).toMatchObject(address))

test('0 is no address', () => expect(parseBindAddress('test', '0')).toBeUndefined())

test.each(['', '8081', ':65536', '::1:80', '[x]:80', 'http://a:80', 'a:'])('"%s" is refused', (text) =>
  expect(() => parseBindAddress('test', text)).toThrow('write HOST:PORT'),
)
