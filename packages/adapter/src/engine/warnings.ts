import { flatten } from '@purekube/core'
import { warningsOf } from '@purekube/core/internal/model'
import type { Loop } from './loop.js'
import type { Report } from './ports/reports.js'

// Options can be made from objects, so there may be no end of different warnings.
const MOST_SHOWN = 100

/** Shows each warning about how controllers use the library, once. */
export class Warnings {
  private readonly shown = new Set<string>()

  constructor(private readonly show: (message: string) => void) {}

  add(messages: readonly string[]): void {
    for (const message of messages) {
      if (this.shown.has(message) || this.shown.size >= MOST_SHOWN) continue
      this.shown.add(message)
      this.show(message)
    }
  }

  /** Those about definitions, which are known at the start. */
  addLoops(loops: readonly Loop[]): void {
    for (const { warnings } of loops) this.add(warnings ?? [])
  }

  /** Those about reads and actions, which only a reconcile brings out. */
  hear(report: Report): void {
    if (report.type !== 'planned') return
    const { reads, actions = [] } = report.reconcile
    for (const { read } of reads) this.add(warningsOf(read))
    for (const action of flatten(actions)) this.add(warningsOf(action))
  }
}
