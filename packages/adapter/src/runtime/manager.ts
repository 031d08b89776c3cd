import type { Loop } from '../engine/loop.js'
import { createEngine, type Engine, type LoopKey } from '../engine/engine.js'
import { Warnings } from '../engine/warnings.js'
import { connect, type Connection, type ConnectOptions } from './http/connect.js'
import { distinctWarnings } from './http/warnings.js'
import { viaHandlers } from './handlers.js'
import { candidateOf, elect, type Election } from './lease/elect.js'
import type { Candidate } from './lease/record.js'
import { LeaseTurns } from './lease/turns.js'
import { systemClock as clock } from './clock.js'
import { stoppable, type Cancel } from '../engine/ports/clock.js'
import type { Turns } from '../engine/ports/turns.js'
import type { Logger } from '../engine/ports/logger.js'
import { createLogger, ignoringErrors } from './telemetry/logger.js'
import { NoticeLog } from './schemas/notice-log.js'
import { SchemaCheck } from './schemas/schema-check.js'
import { Telemetry } from './telemetry/telemetry.js'
import { controllerNames, defaultName } from './options/names.js'
import { DEFAULT_DRAIN_SECONDS, type RunOptions } from './options/run-options.js'
import { shardName, shardSelector } from './options/shard.js'
import { routesOf } from './webhooks/routes.js'
import { serveWebhooks, type WebhookServer } from './webhooks/server.js'

interface Lease extends Candidate {
  /** Its own, so that a renewal never queues behind the controllers' writes. */
  readonly server: Connection
}

const mapValues = <A, B>(record: Readonly<Record<string, A>>, change: (value: A) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]))

/** The life of one run: start, stand by, lead, drain, and leave nothing behind. Making one starts nothing. */
export class Manager {
  private readonly logger: Logger
  private readonly telemetry: Telemetry
  /** One for each cluster. They hold the logins, and outlive the controllers' connections. */
  private readonly logins: Readonly<Record<string, Connection>>
  private readonly connections: Readonly<Record<string, Connection>>
  private readonly schemas: SchemaCheck
  private readonly engine: Engine
  private readonly lease: Lease | undefined
  private readonly turnsClock = stoppable(clock)
  private election: Election | undefined
  private webhooks: WebhookServer | undefined
  private phase: 'starting' | 'running' | 'stopping' = 'starting'

  constructor(
    private readonly loops: readonly Loop[],
    private readonly options: RunOptions,
    optionWarnings: readonly string[],
  ) {
    const { clusters, handlers, namespaces, concurrency } = options
    const selector = shardSelector(options.shard, loops)
    const leaderElection: RunOptions['leaderElection'] = options.leaderElection ?? (selector && {})
    this.logger = ignoringErrors(options.logger ?? createLogger())
    this.telemetry = new Telemetry(options, this.logger, clock)
    const connectOptions = this.connectOptions()
    this.logins = mapValues(clusters, (credentials) => connect(credentials, connectOptions))
    this.connections = mapValues(this.logins, (login) => login.fork(() => this.isLeader()))
    if (leaderElection) {
      const server = this.logins.main as Connection
      const { name = defaultName(loops), namespace = server.namespace ?? 'default' } = leaderElection
      this.lease = {
        ...candidateOf({ ...leaderElection, name: shardName(name, selector), namespace }),
        server,
      }
    }
    const warnings = new Warnings((message) => this.logger.warn({}, message))
    warnings.add(optionWarnings)
    warnings.addLoops(loops)
    const noticeLog = new NoticeLog(this.logger)
    this.schemas = new SchemaCheck(loops, this.connections, clock, () => {
      noticeLog.update(this.schemas.notices())
      this.engine.hold(({ controller }) => this.schemas.obstacles(controller).length > 0)
    })
    this.engine = createEngine({
      loops,
      clusters: this.schemas.clusters,
      clock,
      systems: viaHandlers(handlers),
      namespaces,
      shard: selector && { selector, turns: this.turns() },
      concurrency,
      listener: (report) => {
        warnings.hear(report)
        this.telemetry.hear(report)
      },
      mayAct: () => this.isLeader(),
    })
  }

  /** Settles when nothing of the run is left. */
  async run(onSynced: () => void): Promise<void> {
    const { engine, lease, options } = this
    let stopListening: Cancel | undefined
    const aborted = new Promise<void>((resolve) => {
      const listener = (): void => resolve()
      options.signal?.addEventListener('abort', listener)
      stopListening = () => options.signal?.removeEventListener('abort', listener)
    })
    try {
      await this.telemetry.open(() => this.whyNotReady(), {
        workers: () => engine.status(),
        lease: lease && { name: lease.name, isLeader: () => this.isLeader() },
      })
      await this.openWebhooks()
      if (options.signal?.aborted) return
      const lost = this.start(onSynced)
      await Promise.race([aborted, lost])
      await this.drain(lost)
    } finally {
      stopListening?.()
      this.halt()
      await this.election?.release()
      for (const login of Object.values(this.logins)) login.close()
      await this.webhooks?.close()
      await this.telemetry.close()
    }
  }

  wake(key: LoopKey): void {
    // A key that is not known yet runs when its object arrives. To run it now would take that object for deleted.
    if (this.engine.knows(key)) this.engine.wake(key, 'the program woke it')
  }

  /** They answer from before the first list until after the last write, which may both need them. */
  private async openWebhooks(): Promise<void> {
    const options = this.options.webhooks ?? {}
    const routes = routesOf(this.loops)
    if (routes.size === 0 || options === false || options.port === -1) return
    const instruments = this.telemetry.metrics?.instruments
    this.webhooks = await serveWebhooks(routes, options, { logger: this.logger, instruments })
  }

  /** Rejects if the lease is lost, and never resolves. */
  private start(onSynced: () => void): Promise<never> {
    const { engine, lease, logger } = this
    return new Promise((_, reject) => {
      this.election =
        lease &&
        elect({
          ...lease,
          clock,
          logger,
          onAcquired: () => {
            if (this.phase !== 'running') return
            this.schemas.repeat()
            engine.resync()
            engine.work()
          },
          onLost: () => {
            this.halt()
            reject(new Error(`lost the lease ${lease.namespace}/${lease.name}`))
          },
        })
      this.phase = 'running'
      const { namespaces, shard } = this.options
      logger.info(
        { controllers: controllerNames(this.loops), server: this.connections.main?.host, namespaces, shard },
        'starting',
      )
      this.schemas.start()
      engine.watch()
      if (lease === undefined) engine.work()
      void engine
        .until(() => this.obstacles().length === 0)
        .then(() => logger.info({}, 'caches synced'))
        .then(onSynced)
    })
  }

  private async drain(lost: Promise<never>): Promise<void> {
    const { drainSeconds = DEFAULT_DRAIN_SECONDS } = this.options
    this.phase = 'stopping'
    this.logger.info({ running: this.running() }, 'stopping')
    let cancel: Cancel | undefined
    const overdue = new Promise<boolean>(
      (resolve) => (cancel = clock.after(drainSeconds * 1000, () => resolve(true))),
    )
    if (await Promise.race([this.engine.drain(), overdue, lost]).finally(cancel))
      this.logger.warn({ running: this.running(), drainSeconds }, 'the time to drain is over')
  }

  /** Requests that wait for a socket or a retry are cut too, so none leaves after the lease has gone. */
  private halt(): void {
    this.phase = 'stopping'
    this.schemas.stop()
    this.engine.halt()
    this.turnsClock.stop()
    this.telemetry.quieten()
    for (const connection of Object.values(this.connections)) connection.close()
  }

  /** Its writes go through the controllers' connection, which sends none once the lease is lost. */
  private turns(): Turns {
    return new LeaseTurns(this.connections.main as Connection, this.lease as Lease, this.turnsClock)
  }

  private isLeader(): boolean {
    return this.lease === undefined || (this.election?.isLeader() ?? false)
  }

  private running(): number {
    return this.engine.status().flatMap(({ runningSeconds }) => runningSeconds).length
  }

  /** A cache may need the conversion webhook, which a Service reaches only in a ready Pod. So that cannot wait for caches. */
  private whyNotReady(): string[] {
    return this.webhooks && this.phase === 'running' ? this.webhooks.obstacles() : this.obstacles()
  }

  private obstacles(): string[] {
    if (this.phase !== 'running') return [`the run is ${this.phase}`]
    return [...this.engine.unsynced(), ...this.schemas.obstacles()]
  }

  private connectOptions(): ConnectOptions {
    const { requestTimeoutSeconds, watchTimeoutSeconds } = this.options
    return {
      requestTimeoutSeconds,
      watchTimeoutSeconds,
      streamingLists: true,
      onResponse: (response) => this.telemetry.metrics?.onResponse(response),
      onWarning: distinctWarnings(this.loops, (warning, resource) =>
        this.logger.warn({ warning, resource }, 'the server warns'),
      ),
    }
  }
}
