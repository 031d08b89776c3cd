import { messageOf } from '../../engine/errors.js'
import type { Report } from '../../engine/ports/reports.js'
import { openJournal, type Journal } from '../journal/writer.js'
import type { Clock } from '../../engine/ports/clock.js'
import type { Logger } from '../../engine/ports/logger.js'
import type { RunOptions } from '../options/run-options.js'
import { parseBindAddress, type BindAddress } from './address.js'
import { metricsRoutes, probeRoutes, serve } from './endpoints.js'
import { openMetrics, type Measured, type Metrics } from './metrics.js'
import { ReportLog } from './report-log.js'

/** All that a run shows of itself: logs, metrics, probes and the journal. */
export class Telemetry {
  metrics: Metrics | undefined
  private log: ReportLog | undefined
  private hasFailed = false
  private journal: Journal | undefined
  private readonly metricsAddress: BindAddress | undefined
  private readonly probeAddress: BindAddress | undefined
  private readonly servers: (() => Promise<void>)[] = []

  constructor(
    private readonly options: RunOptions,
    private readonly logger: Logger,
    clock: Clock,
  ) {
    this.metricsAddress = parseBindAddress('metrics', options.metricsBindAddress)
    this.probeAddress = parseBindAddress('health probe', options.healthProbeBindAddress)
    this.log = new ReportLog(logger, clock)
  }

  /** `obstacles` says why the run is not ready. */
  async open(obstacles: () => readonly string[], measured: Measured): Promise<void> {
    const { options, logger, metricsAddress, probeAddress } = this
    if (options.journal !== undefined) this.journal = openJournal(options.journal, logger)
    if (options.metrics ?? metricsAddress) this.metrics = await openMetrics(options.metrics, measured)
    const metrics = this.metrics && metricsRoutes(this.metrics.registry)
    const shared = options.metricsBindAddress === options.healthProbeBindAddress
    if (probeAddress)
      this.servers.push(
        await serve(probeAddress, { ...probeRoutes(obstacles), ...(shared && metrics) }, logger),
      )
    if (metricsAddress && metrics && !shared) this.servers.push(await serve(metricsAddress, metrics, logger))
  }

  hear(report: Report): void {
    try {
      this.journal?.listener(report)
      this.log?.hear(report)
      this.metrics?.listener(report)
    } catch (error) {
      // The engine is in the middle of a step, and must not be cut short by its own telemetry.
      if (!this.hasFailed) this.logger.error({ error: messageOf(error) }, 'cannot report what is happening')
      this.hasFailed = true
    }
  }

  /** Ends the log of reports. What fails from here on fails because the run was halted. */
  quieten(): void {
    this.log?.flush()
    this.log = undefined
  }

  async close(): Promise<void> {
    await this.journal?.close()
    this.metrics?.close()
    await Promise.all(this.servers.map((stop) => stop()))
  }
}
