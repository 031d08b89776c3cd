import type { Loop } from '../../engine/loop.js'
import type { Finished, Listener, Reconcile } from '../../engine/ports/reports.js'
import type { WorkerStatus } from '../../engine/scheduling/worker.js'
import { brakeReason } from './fields.js'
import type { Instruments } from './instruments.js'

// The buckets are controller-runtime's, so that its dashboards fit.
const RECONCILE_BUCKETS = [
  0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.25, 1.5,
  1.75, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10, 15, 20, 25, 30, 40, 50, 60,
]
const QUEUE_BUCKETS = [1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1000]
const RESULTS = ['success', 'error', 'requeue', 'requeue_after'] as const

const BY_CONTROLLER = ['controller']
const BY_QUEUE = ['name', 'controller']

const queueOf = ({ id, controller }: Loop): Record<string, string> => ({ name: id, controller })

function resultOf({ outcome, requeueSeconds }: Finished): (typeof RESULTS)[number] {
  if (outcome.type === 'failure') return 'error'
  if (outcome.type === 'conflict') return 'requeue'
  return requeueSeconds === undefined ? 'success' : 'requeue_after'
}

/** Counts and times what the engine reports. */
export function countReports(make: Instruments, loops: readonly Loop[]): Listener {
  const runtime = 'controller_runtime'
  const total = make.counter(`${runtime}_reconcile_total`, 'Reconciles, by result.', ['controller', 'result'])
  const errors = make.counter(`${runtime}_reconcile_errors_total`, 'Failed reconciles.', BY_CONTROLLER)
  const terminal = make.counter(
    `${runtime}_terminal_reconcile_errors_total`,
    'Failures that are not retried.',
    BY_CONTROLLER,
  )
  const panics = make.counter(`${runtime}_reconcile_panics_total`, 'Reconciles that threw.', BY_CONTROLLER)
  const time = make.histogram(
    `${runtime}_reconcile_time_seconds`,
    'Time per reconcile.',
    BY_CONTROLLER,
    RECONCILE_BUCKETS,
  )
  const adds = make.counter('workqueue_adds_total', 'Keys that were queued.', BY_QUEUE)
  const retries = make.counter('workqueue_retries_total', 'Keys that were queued for a retry.', BY_QUEUE)
  const wait = make.histogram(
    'workqueue_queue_duration_seconds',
    'Time in the queue.',
    BY_QUEUE,
    QUEUE_BUCKETS,
  )
  const work = make.histogram(
    'workqueue_work_duration_seconds',
    'Time to run a key.',
    BY_QUEUE,
    QUEUE_BUCKETS,
  )
  const actions = make.counter('purekube_actions_total', 'Actions, by type and outcome.', [
    'controller',
    'type',
    'outcome',
  ])

  const braked = make.counter('purekube_braked_total', 'Reconciles after which a key had to wait.', [
    'controller',
    'reason',
  ])

  // A rate needs the series to exist before its first count.
  for (const loop of loops) {
    const { controller } = loop
    for (const result of RESULTS) total.inc({ controller, result }, 0)
    for (const counter of [errors, terminal, panics]) counter.inc({ controller }, 0)
    for (const reason of ['writing', 'failing', 'conflicting', 'requeueing'])
      braked.inc({ controller, reason }, 0)
    for (const counter of [adds, retries]) counter.inc(queueOf(loop), 0)
  }

  const waits = new WeakMap<Reconcile, number>()

  function finished(report: Finished): void {
    const { reconcile, outcome, seconds } = report
    if (outcome.type === 'waiting' || outcome.type === 'stopped') return
    const { controller } = reconcile.loop
    total.inc({ controller, result: resultOf(report) })
    time.observe({ controller }, seconds)
    wait.observe(queueOf(reconcile.loop), waits.get(reconcile) ?? 0)
    work.observe(queueOf(reconcile.loop), seconds)
    if (outcome.type !== 'failure') return
    errors.inc({ controller })
    if (report.retrySeconds === undefined) terminal.inc({ controller })
    if (report.fault === 'threw') panics.inc({ controller })
  }

  return (report) => {
    if (report.type === 'queued') {
      adds.inc(queueOf(report.loop))
      if (report.retry) retries.inc(queueOf(report.loop))
    } else if (report.type === 'started') {
      waits.set(report.reconcile, report.waitedSeconds)
    } else if (report.type === 'acted') {
      const { reconcile, effect, outcome } = report
      actions.inc({ controller: reconcile.loop.controller, type: effect.type, outcome: outcome.type })
    } else if (report.type === 'braked') {
      const { reconcile, outcome } = report
      braked.inc({ controller: reconcile.loop.controller, reason: brakeReason(reconcile, outcome) })
    } else if (report.type === 'finished') {
      finished(report)
    }
  }
}

/** Reads the queues and the running reconciles at each scrape. The members of a group add up. */
export function sampleWorkers(
  make: Instruments,
  workers: () => readonly WorkerStatus[],
  isWorking: () => boolean,
): void {
  const byController = (name: string, help: string, value: (worker: WorkerStatus) => number): void =>
    make.sample(name, help, BY_CONTROLLER, (gauge) => {
      for (const worker of workers()) gauge.inc({ controller: worker.loop.controller }, value(worker))
    })
  const byQueue = (name: string, help: string, value: (worker: WorkerStatus) => number): void =>
    make.sample(name, help, BY_QUEUE, (gauge) => {
      for (const worker of workers()) gauge.inc(queueOf(worker.loop), value(worker))
    })

  byController('controller_runtime_active_workers', 'Running reconciles.', (one) => one.runningSeconds.length)
  byController(
    'controller_runtime_max_concurrent_reconciles',
    'The most reconciles at once.',
    (worker) => worker.concurrency,
  )
  byQueue('workqueue_unfinished_work_seconds', 'The ages of the running reconciles, summed.', (worker) =>
    worker.runningSeconds.reduce((sum, age) => sum + age, 0),
  )
  byQueue(
    'workqueue_longest_running_processor_seconds',
    'The age of the oldest running reconcile.',
    (worker) => worker.runningSeconds.reduce((oldest, age) => Math.max(oldest, age), 0),
  )
  make.sample('workqueue_depth', 'Keys in the queue.', [...BY_QUEUE, 'priority'], (gauge) => {
    for (const { loop, queued } of workers()) {
      // Every key waits on a standby, which would set off the usual alerts.
      const depth = isWorking() ? queued : { urgent: 0, routine: 0 }
      gauge.inc({ ...queueOf(loop), priority: '0' }, depth.urgent)
      gauge.inc({ ...queueOf(loop), priority: '-100' }, depth.routine)
    }
  })
}
