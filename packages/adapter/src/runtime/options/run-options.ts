import { advise, expects, type Signature, vital } from '@purekube/core/internal/model'
import type { Registry } from 'prom-client'
import type { Loop } from '../../engine/loop.js'
import type { Handler } from '../handlers.js'
import { InputError } from '../../engine/errors.js'
import type { Logger } from '../../engine/ports/logger.js'
import { WEBHOOKS, type WebhookOptions } from '../webhooks/options.js'
import { checkLabel, checkNamespaces, checkSubdomain } from './names.js'
import { checkClusters, type ClusterConfigs, type ConfigOptions } from './common.js'
import { shardSelector } from './shard.js'
import { HANDLERS, hasMethod, optionWarnings, PATH, SCOPE_ADVICE, SHARD } from './signature.js'

/** The Lease that replicas compete for. It lives in the main cluster. */
export interface LeaderElectionOptions {
  /** Default: `purekube` and the controllers' names in order, joined by dashes. */
  readonly name?: string
  /** Default: the Pod's, or that of the kubeconfig's context, or else `default`. */
  readonly namespace?: string
  /** How long standbys wait for a silent leader. Default: 15. */
  readonly leaseSeconds?: number
  /** How long a leader goes on without a renewal. Default: two thirds of `leaseSeconds`. */
  readonly renewSeconds?: number
  /** The time between tries. Default: a fifth of `renewSeconds`. */
  readonly retrySeconds?: number
}

/** Options of {@link run}. */
export interface RunOptions extends ConfigOptions {
  /** Where to run. */
  readonly clusters: ClusterConfigs
  /** One for each outside system that a controller talks to. Default: none. */
  readonly handlers?: readonly Handler[]
  /** What to watch, for the entries of `uses` that name no namespaces of their own. Default: all. */
  readonly namespaces?: readonly string[]
  /**
   * A label selector such as `shard=a`. Only the keys whose objects meet it run, under a Lease of the shard's own,
   * so it implies `leaderElection`. Default: every key runs.
   */
  readonly shard?: string
  /** How many keys of each controller run at once. Default: 16. */
  readonly concurrency?: number
  /** Where log lines go. Default: {@link createLogger}. */
  readonly logger?: Logger
  /** A prom-client registry to put the metrics in. Default: a private one, if they are served. */
  readonly metrics?: Registry
  /** Where to serve `/metrics`: `HOST:PORT`, `:8080` or `[::1]:8080`. Default: `0`, which is nowhere. */
  readonly metricsBindAddress?: string
  /** Where to serve `/healthz` and `/readyz`, written in the same way. Default: `0`, which is nowhere. */
  readonly healthProbeBindAddress?: string
  /** Acts only while this process holds a Lease. `{}` takes every default. Default: no election. */
  readonly leaderElection?: LeaderElectionOptions
  /** Where to serve the admission and conversion in `uses`, or `false` for nowhere. Default: `{}`. */
  readonly webhooks?: WebhookOptions | false
  /** The path of a file to record reconciles in, for `replay`. Default: none. */
  readonly journal?: string
  /** Aborting it lets running plans finish, and then ends the run. Default: the run goes on. */
  readonly signal?: AbortSignal
  /** How long running plans may take after `signal` is aborted. Default: 30. */
  readonly drainSeconds?: number
  /** How long one request to an API server may take. Default: 30. */
  readonly requestTimeoutSeconds?: number
  /** How long a watch lasts before it is renewed. Default: 10 on HTTP/1.1, and on HTTP/2 from 30 to 300. */
  readonly watchTimeoutSeconds?: number
}

export const DEFAULT_DRAIN_SECONDS = 30

const DAY_SECONDS = 86_400

const NUMBER = { expected: 'a number', is: (value: unknown) => typeof value === 'number' }

const RUN: Signature<keyof RunOptions> = {
  known: {
    clusters: vital(expects.object),
    config: vital(expects.object),
    handlers: HANDLERS,
    namespaces: vital(expects.anything),
    shard: SHARD,
    concurrency: vital(NUMBER),
    logger: {
      expected: 'an object with debug, info, warn and error',
      is: (value) => ['debug', 'info', 'warn', 'error'].some((level) => hasMethod(value, level)),
    },
    metrics: {
      expected: 'a prom-client Registry',
      is: (value) => !value || hasMethod(value, 'registerMetric'),
    },
    metricsBindAddress: expects.string,
    healthProbeBindAddress: expects.string,
    // Plain JavaScript may say `true` for `{}`, and `false` for none.
    leaderElection: vital({
      expected: 'an object such as { name }',
      is: (value) => expects.object.is(value) || expects.boolean.is(value),
    }),
    webhooks: vital({
      expected: 'an object such as { certPath }, or false',
      is: (value) => expects.object.is(value) || value === false,
    }),
    journal: PATH,
    signal: { expected: 'an AbortSignal', is: (value) => hasMethod(value, 'addEventListener') },
    drainSeconds: NUMBER,
    requestTimeoutSeconds: NUMBER,
    watchTimeoutSeconds: NUMBER,
  },
  refused: {
    ...SCOPE_ADVICE,
    watchLabelSelector: 'call it "shard"',
    ...advise(
      ['leaderElect', 'leaderElectionId', 'leaderElectionID', 'leaderElectionNamespace', 'lease'],
      'give leaderElection: { name, namespace }',
    ),
    ...advise(['webhookPort', 'webhookCertPath', 'webhookServer'], 'give webhooks: { port, certPath }'),
    ...advise(['dryRun', 'readOnly'], 'run always writes, and plan() never does'),
  },
}

const LEADER_ELECTION: Signature<keyof LeaderElectionOptions> = {
  known: {
    name: vital(expects.string),
    namespace: vital(expects.string),
    leaseSeconds: vital(NUMBER),
    renewSeconds: vital(NUMBER),
    retrySeconds: vital(NUMBER),
  },
  refused: {
    ...advise(['id', 'leaseName', 'lockName', 'resourceName'], 'call it "name"'),
    ...advise(['leaseNamespace', 'lockNamespace', 'resourceNamespace'], 'call it "namespace"'),
  },
}

/** Checks the names and types of the options, and gives a warning for each harmless unknown one. */
export function runOptionWarnings(options: RunOptions): string[] {
  const warnings = optionWarnings('run', options, RUN)
  if (options.webhooks) warnings.push(...optionWarnings('webhooks', options.webhooks, WEBHOOKS))
  const lease: unknown = options.leaderElection
  if (!expects.object.is(lease)) return warnings
  if (lease.enabled === false)
    throw new InputError('leaderElection: unknown option "enabled": leave leaderElection out for no election')
  return [...warnings, ...optionWarnings('leaderElection', lease, LEADER_ELECTION)]
}

function checkSeconds(name: string, seconds: number | undefined, least: number): void {
  if (seconds !== undefined && !(Number.isFinite(seconds) && seconds >= least && seconds <= DAY_SECONDS))
    throw new InputError(`${name} must be a number from ${least} to ${DAY_SECONDS}, not ${seconds}`)
}

function checkHandlers(loops: readonly Loop[], handlers: readonly Handler[]): void {
  const handled = handlers.map(({ system }) => system.name)
  const twice = handled.find((name, i) => handled.indexOf(name) !== i)
  if (twice !== undefined) throw new InputError(`the system ${twice} has two handlers`)
  for (const { id, uses } of loops) {
    for (const use of uses) {
      if (use.type === 'system' && !handled.includes(use.system.name))
        throw new InputError(`${id} talks to the system ${use.system.name}, which has no handler`)
    }
  }
}

export function checkRunOptions(loops: readonly Loop[], options: RunOptions): void {
  const { clusters, concurrency, leaderElection: lease } = options
  if (loops.length === 0) throw new InputError('there is no controller to run')
  checkClusters(loops, clusters)
  checkHandlers(loops, options.handlers ?? [])
  checkNamespaces(options.namespaces)
  if (shardSelector(options.shard, loops) && (lease as unknown) === false)
    throw new InputError('a shard needs its Lease, so leaderElection cannot be false')
  if (concurrency !== undefined && !(Number.isSafeInteger(concurrency) && concurrency >= 1))
    throw new InputError(`concurrency must be a whole number from 1 up, not ${concurrency}`)
  checkSeconds('drainSeconds', options.drainSeconds, 0)
  checkSeconds('requestTimeoutSeconds', options.requestTimeoutSeconds, 0.1)
  checkSeconds('watchTimeoutSeconds', options.watchTimeoutSeconds, 1)
  checkSeconds('leaseSeconds', lease?.leaseSeconds, 1)
  if (lease?.name !== undefined) checkSubdomain('the lease name', lease.name)
  if (lease?.namespace !== undefined) checkLabel('the lease namespace', lease.namespace)
}
