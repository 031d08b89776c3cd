import { setFlagsFromString } from 'node:v8'
import { createLogger, InputError, run } from '@purekube/adapter'
import { finishStderr } from '@purekube/adapter/internal/text'
import { loadControllers } from '../controllers/load.js'
import type { ClusterFlags, ConfigFlags } from '../flags.js'
import { loadClusters } from '../inputs.js'
import { complain, stopWaitingForReaders } from '../output.js'
import { logRejections } from '../rejections.js'

export interface RunFlags extends ConfigFlags, ClusterFlags {
  readonly namespace?: readonly string[]
  readonly shard?: string
  readonly concurrency?: number
  readonly leaderElect?: boolean
  readonly leaderElectionId?: string
  readonly leaderElectionNamespace?: string
  readonly metricsBindAddress?: string
  readonly healthProbeBindAddress?: string
  readonly webhookPort?: number
  readonly webhookHost?: string
  readonly webhookCertPath?: string
  readonly webhookCertName?: string
  readonly webhookCertKey?: string
  readonly journal?: string
  readonly logLevel: 'debug' | 'info' | 'warn' | 'error'
}

export async function runVerb(names: readonly string[], flags: RunFlags): Promise<boolean> {
  const { concurrency, metricsBindAddress, healthProbeBindAddress, journal } = flags
  const lease = { name: flags.leaderElectionId, namespace: flags.leaderElectionNamespace }
  const elects = flags.leaderElect === true || flags.shard !== undefined
  if (!elects && (lease.name ?? lease.namespace) !== undefined)
    throw new InputError('--leader-election-id and --leader-election-namespace need --leader-elect')
  // Where memory is plentiful, V8 would let the heap grow to four times what is live before it collects.
  setFlagsFromString('--heap-growing-percent=80')
  const signal = abortOnSignals()
  stopWaitingForReaders()
  const { controllers, config, handlers } = await loadControllers(names, flags)
  const logger = createLogger({ level: flags.logLevel })
  logRejections(logger, controllers, config)
  await run(controllers, {
    config,
    handlers: await handlers(),
    clusters: await loadClusters(flags),
    namespaces: flags.namespace,
    shard: flags.shard,
    concurrency,
    leaderElection: elects ? lease : undefined,
    metricsBindAddress,
    healthProbeBindAddress,
    webhooks: {
      port: flags.webhookPort,
      host: flags.webhookHost,
      certPath: flags.webhookCertPath,
      certName: flags.webhookCertName,
      certKey: flags.webhookCertKey,
    },
    journal,
    logger,
    signal,
  }).done.finally(finishStderr)
  return true
}

function abortOnSignals(): AbortSignal {
  const aborter = new AbortController()
  const stop = (name: string): void => {
    if (!aborter.signal.aborted) return aborter.abort()
    complain(`stopped at once by a second signal (${name})`)
    process.exit(1)
  }
  process.on('SIGTERM', stop).on('SIGINT', stop)
  return aborter.signal
}
