import { compareStrings, type SystemRequest } from '@purekube/core'
import type { Clusters } from '../../engine/ports/api-server.js'
import type { Loop } from '../../engine/loop.js'
import { createEngine, DEFAULT_CONCURRENCY, type LoopKey } from '../../engine/engine.js'
import { viaHandlers, type Handler } from '../../runtime/handlers.js'
import type { Reconcile, Report } from '../../engine/ports/reports.js'
import { Warnings } from '../../engine/warnings.js'
import { connect } from '../../runtime/http/connect.js'
import { distinctWarnings } from '../../runtime/http/warnings.js'
import { InputError } from '../../engine/errors.js'
import { systemClock } from '../../runtime/clock.js'
import { checkClusters, configured, type Runnables } from '../../runtime/options/common.js'
import { nearMisses, staticServer, withoutFreshReads } from './offline.js'
import { checkPlanOptions } from './options.js'
import { checkingSchemas } from './schemas.js'
import type { KeyPlan, PlanOptions } from './types.js'
import { readOnlyHandler, readOnlyServer } from './read-only.js'
import { toPreview, type Preview } from './result.js'

/**
 * What controllers would do now, sorted by controller and key, without the keys that have nothing to do.
 * Nothing is written, called or emitted. It rejects if a kind cannot be listed, and names the cause.
 *
 * @throws {@link InputError} for bad settings or options.
 */
export async function plan(controllers: Runnables, options: PlanOptions): Promise<KeyPlan[]> {
  return (await preview(controllers, options)).map((one) => one.plan)
}

/** `plan`, with the observed objects that a diff needs. */
export async function preview(controllers: Runnables, options: PlanOptions): Promise<Preview[]> {
  checkPlanOptions(options)
  const { objects, clusters, handlers = [] } = options
  const loops = configured(controllers, options)
  if (objects && !clusters) {
    for (const warning of nearMisses(objects, loops)) options.onWarning?.(warning)
    return previewAll(
      loops.map(withoutFreshReads),
      { main: staticServer(objects, loops, options.unserved) },
      [],
      options,
    )
  }
  if (objects || !clusters) throw new InputError('plan needs either objects or clusters')
  if (options.unserved) throw new InputError('unserved goes with objects: a live cluster says what it serves')
  checkClusters(loops, clusters)
  const onWarning = distinctWarnings(loops, (warning) => options.onWarning?.(`the server warns: ${warning}`))
  const connections = Object.entries(clusters).map(
    ([name, config]) => [name, connect(config, { onWarning })] as const,
  )
  try {
    return await checkingSchemas(loops, Object.fromEntries(connections), options, (checked, whenListed) => {
      const servers = Object.fromEntries(
        Object.entries(checked).map(([name, one]) => [name, readOnlyServer(one)]),
      )
      return previewAll(loops, servers as Clusters, handlers.map(readOnlyHandler), options, whenListed)
    })
  } finally {
    for (const [, connection] of connections) connection.close()
  }
}

async function previewAll(
  loops: readonly Loop[],
  clusters: Clusters,
  handlers: readonly Handler[],
  { namespaces, now, onWarning }: PlanOptions,
  whenListed?: () => Promise<void>,
): Promise<Preview[]> {
  const time = now === undefined ? Date.now() : Date.parse(now)
  if (Number.isNaN(time)) throw new InputError(`now: expected a time in RFC 3339, not "${now}"`)
  const needs = new WeakMap<Reconcile, SystemRequest>()
  const unanswered = new Set<string>()
  let problem: string | undefined
  const warnings = new Warnings((message) => onWarning?.(message))
  warnings.addLoops(loops)
  const listener = (report: Report): void => {
    warnings.hear(report)
    if (report.type === 'health' && !report.slow) problem ??= report.problem
    else if (report.type === 'health' && report.problem) onWarning?.(report.problem)
    if (report.type === 'stuck')
      onWarning?.(
        `still waiting for ${report.request.name} of ${report.request.system}, after ${report.seconds} s`,
      )
    if (report.type !== 'unanswered' || needs.has(report.reconcile)) return
    const { system, name, input } = report.query
    if (!handlers.some((one) => one.system.name === system))
      needs.set(report.reconcile, { system, name, input })
    else unanswered.add(`the query ${name} of ${system} failed: ${report.failure.message}`)
  }
  const clock = { ...systemClock, now: (): number => time }
  const engine = createEngine({
    loops,
    clusters,
    clock,
    systems: viaHandlers(handlers),
    namespaces,
    listener,
  })
  const previews: Preview[] = []
  const previewKeys = async (remaining: Iterable<LoopKey>): Promise<void> => {
    for (const key of remaining) {
      const { reconcile, verdict } = await engine.preview(key)
      const result = toPreview(reconcile, needs.get(reconcile), verdict)
      if (result) previews.push(result)
    }
  }
  try {
    engine.watch()
    await engine.until(() => problem !== undefined || engine.unsynced().length === 0)
    if (problem !== undefined) throw new Error(problem)
    await whenListed?.()
    const remaining = engine.presentKeys().values()
    await Promise.all(Array.from({ length: DEFAULT_CONCURRENCY }, () => previewKeys(remaining)))
  } finally {
    engine.halt()
  }
  for (const warning of [...unanswered].sort()) onWarning?.(warning)
  return previews.sort(inOrder)
}

const inOrder = ({ plan: a }: Preview, { plan: b }: Preview): number =>
  compareStrings(a.controller, b.controller) ||
  compareStrings(a.key, b.key) ||
  compareStrings(a.member ?? '', b.member ?? '')
