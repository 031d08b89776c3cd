import type * as Prometheus from 'prom-client'
import { InputError } from '../../engine/errors.js'

/** Adds the present values to a gauge, at each scrape. */
export type Sampler = (gauge: Prometheus.Gauge) => void

/** Makes metrics in a registry, or finds those of an earlier or parallel run there. */
export class Instruments {
  private readonly cleanUps: (() => void)[] = []

  constructor(
    private readonly client: typeof Prometheus,
    readonly registry: Prometheus.Registry,
  ) {}

  counter(name: string, help: string, labelNames: string[]): Prometheus.Counter {
    return this.obtain('counter', name, labelNames, (base) => new this.client.Counter({ ...base, help }))
  }

  histogram(name: string, help: string, labelNames: string[], buckets: number[]): Prometheus.Histogram {
    return this.obtain(
      'histogram',
      name,
      labelNames,
      (base) => new this.client.Histogram({ ...base, help, buckets }),
    )
  }

  /** A gauge that costs nothing between scrapes. */
  sample(name: string, help: string, labelNames: string[], sampler: Sampler): void {
    const gauge = this.obtain('gauge', name, labelNames, (base) => {
      const samplers = new Set<Sampler>()
      const collect = (): void => {
        made.reset()
        for (const sample of samplers) sample(made)
      }
      const made: Prometheus.Gauge = new this.client.Gauge({ ...base, help, collect })
      return Object.assign(made, { samplers })
    })
    if (!('samplers' in gauge)) throw taken(name)
    gauge.samplers.add(sampler)
    this.cleanUps.push(() => gauge.samplers.delete(sampler))
  }

  /** Empties the gauges, so that the registry holds on to nothing of the run. Counts stay. */
  retract(): void {
    for (const cleanUp of this.cleanUps) cleanUp()
  }

  private obtain<M>(
    type: string,
    name: string,
    labelNames: string[],
    make: (base: { name: string; labelNames: string[]; registers: Prometheus.Registry[] }) => M,
  ): M {
    const found = this.registry.getSingleMetric(name) as { type?: string; labelNames?: string[] } | undefined
    if (found === undefined) return make({ name, labelNames, registers: [this.registry] })
    if (found.type !== type || String(found.labelNames) !== String(labelNames)) throw taken(name)
    return found as M
  }
}

const taken = (name: string): Error => new InputError(`the metrics registry already has a different ${name}`)
