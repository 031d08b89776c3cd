import type { Registry } from 'prom-client'
import type { Listener } from '../../engine/ports/reports.js'
import type { WorkerStatus } from '../../engine/scheduling/worker.js'
import type { ConnectOptions } from '../http/connect.js'
import { countReports, sampleWorkers } from './engine-metrics.js'
import { Instruments } from './instruments.js'

export interface Metrics {
  readonly registry: Registry
  readonly instruments: Instruments
  readonly listener: Listener
  readonly onResponse: NonNullable<ConnectOptions['onResponse']>
  /** Takes the run's gauges out of the registry. */
  close(): void
}

export interface Measured {
  workers(): readonly WorkerStatus[]
  readonly lease?: { readonly name: string; isLeader(): boolean }
}

/** Puts a run's metrics in the caller's registry, or in a new one. Only this loads prom-client. */
export async function openMetrics(
  given: Registry | undefined,
  { workers, lease }: Measured,
): Promise<Metrics> {
  const client = await import('prom-client')
  const make = new Instruments(client, given ?? new client.Registry())
  const loops = workers().map(({ loop }) => loop)
  const listener = countReports(make, loops)
  const requests = make.counter('rest_client_requests_total', 'Requests to API servers.', [
    'code',
    'method',
    'host',
  ])
  sampleWorkers(make, workers, () => lease?.isLeader() ?? true)
  if (lease) {
    make.sample('leader_election_master_status', '1 on the leader, and 0 on a standby.', ['name'], (gauge) =>
      gauge.inc({ name: lease.name }, Number(lease.isLeader())),
    )
  }
  if (given === undefined) sampleProcess(make)
  return {
    registry: make.registry,
    instruments: make,
    listener,
    onResponse: ({ code, method, host }) => requests.inc({ code, method, host }),
    close: () => make.retract(),
  }
}

/** prom-client's default metrics start observers that can never be stopped. These are what dashboards plot. */
function sampleProcess(make: Instruments): void {
  const plain = (name: string, help: string, value: () => number): void =>
    make.sample(name, help, [], (gauge) => gauge.set(value()))
  plain('process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss())
  plain('process_start_time_seconds', 'When the process started.', () => performance.timeOrigin / 1000)
  plain('nodejs_heap_size_used_bytes', 'The JavaScript heap in use.', () => process.memoryUsage().heapUsed)
  const cpu = make.counter('process_cpu_seconds_total', 'User and system CPU time.', [])
  Object.assign(cpu, {
    collect(): void {
      const { user, system } = process.cpuUsage()
      cpu.reset()
      cpu.inc((user + system) / 1e6)
    },
  })
}
