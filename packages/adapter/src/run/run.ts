import type { Clusters } from '../cache/cache.js'
import { Engine } from '../engine/engine.js'
import type { Handler } from '../engine/handlers.js'
import { connect } from '../http/connect.js'
import { systemClock } from '../ports/clock.js'
import type { Logger } from '../ports/logger.js'
import {
  checkClusterNames,
  configured,
  type ClusterConfigs,
  type ConfigOptions,
  type Runnables,
} from './options.js'

/** Options of {@link run}. */
export interface RunOptions extends ConfigOptions {
  /** Where to run. */
  readonly clusters: ClusterConfigs
  /** One for each outside system that a controller talks to. Default: none. */
  readonly handlers?: readonly Handler[]
  /** What to watch, for the entries of `uses` that name no namespaces of their own. Default: all. */
  readonly namespaces?: readonly string[]
  /** How many keys of each controller run at once. Default: 16. */
  readonly concurrency?: number
  /** Where log lines go. */
  readonly logger?: Logger
  /** Aborting it lets running plans finish, and then ends the run. */
  readonly signal?: AbortSignal
}

/** A run that has started. */
export interface Running {
  /** Resolves when every cache has synced. */
  readonly ready: Promise<void>
  /** Resolves when the run has ended and nothing of it is left. */
  readonly done: Promise<void>
}

/** Runs controllers against a cluster. Bad input throws an `InputError`, before anything starts. */
export function run(controllers: Runnables, options: RunOptions): Running {
  const { handlers, namespaces, concurrency, signal, logger } = options
  const loops = configured(controllers, options)
  checkClusterNames(loops, options.clusters)
  const connections = Object.entries(options.clusters).map(
    ([name, config]) => [name, connect(config)] as const,
  )
  const clusters = Object.fromEntries(connections) as unknown as Clusters
  const engine = new Engine({
    loops,
    clusters,
    clock: systemClock,
    handlers,
    namespaces,
    concurrency,
    listener: (report) => {
      if (report.type === 'health') logger?.warn(report, 'health')
      if (report.type === 'finished' && report.outcome.type === 'failure')
        logger?.error(report.outcome, 'failed')
    },
  })
  engine.watch()
  engine.work()
  const stopped = new Promise((resolve) =>
    signal?.aborted ? resolve(null) : signal?.addEventListener('abort', resolve),
  )
  const done = stopped.then(async () => {
    await engine.drain()
    engine.halt()
    for (const [, connection] of connections) connection.close()
  })
  return { ready: engine.until(() => engine.unsynced().length === 0), done }
}
