// Loaded into each measured program with --import. It answers the benchmark's questions about the process.
import { existsSync, readFileSync } from 'node:fs'

export interface Usage {
  readonly cpuSeconds: number
  readonly peakMiB: number
  /** After a full collection, if one was asked for. */
  readonly heapMiB: number
}

// On Linux, maxRSS starts from what the parent had when it forked.
function peakKiB(): number {
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : ''
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS)
}

process.on('message', (collect) => {
  if (collect === true) globalThis.gc?.()
  const { user, system } = process.cpuUsage()
  const heapMiB = process.memoryUsage().heapUsed / 2 ** 20
  process.send?.({ cpuSeconds: (user + system) / 1e6, peakMiB: peakKiB() / 1024, heapMiB } satisfies Usage)
})
process.on('disconnect', () => process.exit())
