import { compareStrings, type SystemRequest } from '@purekube/core'
import type { Clusters } from '../../engine/cache/cache.js'
import type { Loop } from '../../engine/loop.js'
import { DEFAULT_CONCURRENCY, Engine } from '../../engine/engine.js'
import type { Handler } from '../../engine/ports/systems.js'
import { verdictOn } from '../../engine/reconcile/result.js'
import type { Reconcile, Report } from '../../engine/ports/reports.js'
import { connect } from '../../runtime/http/connect.js'
import { InputError } from '../../engine/errors.js'
import { systemClock } from '../../engine/ports/clock.js'
import { checkClusterNames, configured, type Runnables } from '../../runtime/options/common.js'
import { nearMisses, staticServer, withoutFreshReads } from './offline.js'
import type { PlanOptions } from './plan.js'
import { readOnlyHandler, readOnlyServer } from './read-only.js'
import { toPreview, type Preview } from './result.js'

/** `plan`, with the observed objects that a diff needs. */
export async function preview(controllers: Runnables, options: PlanOptions): Promise<Preview[]> {
  const { objects, clusters, handlers = [] } = options
  const loops = configured(controllers, options)
  if (objects && !clusters) {
    for (const warning of nearMisses(objects, loops)) options.onWarning?.(warning)
    return previewAll(loops.map(withoutFreshReads), { main: staticServer(objects, loops) }, [], options)
  }
  if (objects || !clusters) throw new InputError('plan needs either objects or clusters')
  checkClusterNames(loops, clusters)
  const connections = Object.entries(clusters).map(([name, config]) => [name, connect(config)] as const)
  try {
    const servers = Object.fromEntries(connections.map(([name, one]) => [name, readOnlyServer(one)]))
    return await previewAll(loops, servers as Clusters, handlers.map(readOnlyHandler), options)
  } finally {
    for (const [, connection] of connections) connection.close()
  }
}

async function previewAll(
  loops: readonly Loop[],
  clusters: Clusters,
  handlers: readonly Handler[],
  { namespaces, now, onWarning }: PlanOptions,
): Promise<Preview[]> {
  const time = now === undefined ? Date.now() : Date.parse(now)
  if (Number.isNaN(time)) throw new InputError(`now: expected a time in RFC 3339, not "${now}"`)
  const needs = new WeakMap<Reconcile, SystemRequest>()
  const unanswered = new Set<string>()
  let problem: string | undefined
  const listener = (report: Report): void => {
    if (report.type === 'health') problem ??= report.problem
    if (report.type !== 'unanswered' || needs.has(report.reconcile)) return
    const { system, name, input } = report.query
    if (!handlers.some((one) => one.system.name === system))
      needs.set(report.reconcile, { system, name, input })
    else unanswered.add(`the query ${name} of ${system} failed: ${report.failure.message}`)
  }
  const clock = { ...systemClock, now: (): number => time }
  const engine = new Engine({ loops, clusters, clock, handlers, namespaces, listener, mayAct: () => false })
  const previews: Preview[] = []
  const previewKeys = async (remaining: Iterable<Reconcile>): Promise<void> => {
    for (const reconcile of remaining) {
      const failure = await engine.preview(reconcile).then(
        () => undefined,
        (thrown) => verdictOn(thrown, reconcile),
      )
      const result = toPreview(reconcile, needs.get(reconcile), failure)
      if (result) previews.push(result)
    }
  }
  try {
    engine.watch()
    await engine.until(() => problem !== undefined || engine.unsynced().length === 0)
    if (problem !== undefined) throw new Error(problem)
    const remaining = reconcilesOf(engine)
    await Promise.all(Array.from({ length: DEFAULT_CONCURRENCY }, () => previewKeys(remaining)))
  } finally {
    engine.halt()
  }
  for (const warning of [...unanswered].sort()) onWarning?.(warning)
  return previews.sort(inOrder)
}

function* reconcilesOf({ workers }: Engine): Generator<Reconcile> {
  for (const worker of workers)
    for (const key of worker.subjects())
      yield { loop: worker.loop, key, cause: 'it is planned', reads: [], results: [] }
}

const inOrder = ({ plan: a }: Preview, { plan: b }: Preview): number =>
  compareStrings(a.controller, b.controller) ||
  compareStrings(a.key, b.key) ||
  compareStrings(a.member ?? '', b.member ?? '')
