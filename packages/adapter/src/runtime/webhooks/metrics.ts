import type { Instruments } from '../telemetry/instruments.js'
import type { Route, Routes } from './routes.js'

export interface WebhookMetrics {
  /** Gives the function to call with the status code. */
  onRequest(path: string): (code: number) => void
  onFailure(type: Route['type']): void
  onCertificateRead(succeeded: boolean): void
}

const BUCKETS = [
  0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10,
]

/** The names and labels are controller-runtime's. */
export function webhookMetrics(make: Instruments, routes: Routes): WebhookMetrics {
  const prefix = 'controller_runtime_webhook'
  const requests = make.counter(`${prefix}_requests_total`, 'Requests to webhooks.', ['webhook', 'code'])
  const latency = make.histogram(`${prefix}_latency_seconds`, 'The time to answer one.', ['webhook'], BUCKETS)
  const failures = {
    admission: make.counter(`${prefix}_panics_total`, 'Admission functions that failed.', []),
    conversion: make.counter('controller_runtime_conversion_webhook_panics_total', 'Failed conversions.', []),
  }
  const reads = make.counter('certwatcher_read_certificate_total', 'Reads of the certificate.', [])
  const readErrors = make.counter('certwatcher_read_certificate_errors_total', 'Those that failed.', [])
  const inFlight = new Map([...routes.keys()].map((path) => [path, 0]))
  const count = (path: string, change: number): unknown =>
    inFlight.set(path, (inFlight.get(path) ?? 0) + change)
  make.sample(`${prefix}_requests_in_flight`, 'Requests that are being answered.', ['webhook'], (gauge) => {
    for (const [webhook, number] of inFlight) gauge.inc({ webhook }, number)
  })
  for (const webhook of routes.keys()) for (const code of [200, 500]) requests.inc({ webhook, code }, 0)
  return {
    onRequest(webhook) {
      const start = performance.now()
      count(webhook, 1)
      return (code) => {
        count(webhook, -1)
        requests.inc({ webhook, code })
        latency.observe({ webhook }, (performance.now() - start) / 1000)
      }
    },
    onFailure: (type) => failures[type].inc(),
    onCertificateRead(succeeded) {
      reads.inc()
      if (!succeeded) readErrors.inc()
    },
  }
}
