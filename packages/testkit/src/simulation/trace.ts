import type { Purpose, Report } from '@purekube/adapter/internal/ports'
import type { SystemRequest } from '@purekube/core'
import type { StoredChange } from '../scenario/scenario.js'

/** Everything that goes on in a simulation. The laws are checked on these, and the timeline is made of them. */
export type TraceEvent =
  | { readonly type: 'report'; readonly replica: number; readonly report: Report }
  | { readonly type: 'stored'; readonly change: StoredChange; readonly by: string | Purpose }
  /** A command reached its model. */
  | { readonly type: 'called'; readonly call: SystemRequest; readonly by: Purpose; readonly refused: boolean }
  /** A fault, or a turn of the test, in words. */
  | { readonly type: 'note'; readonly actor: string; readonly text: string }

/** The reconcile behind a stored change or an accepted command. */
export function purposeOf(event: TraceEvent): Purpose | undefined {
  if (event.type === 'called') return event.refused ? undefined : event.by
  return event.type === 'stored' && typeof event.by !== 'string' ? event.by : undefined
}

export type Observer = (event: TraceEvent) => void
