import { isRecord } from '@purekube/core/internal/json'
import { Misuse } from '@purekube/core/internal/model'
import { messageOf } from '../errors.js'
import { NOT_SYNCED, ReadFailure, Refusal } from './interruptions.js'
import { touchesSensitive } from './redact.js'
import type { Reconcile, Verdict } from '../ports/reports.js'

/** What it means for a reconcile that this was thrown. */
export function verdictOn(thrown: unknown, reconcile: Reconcile): Verdict {
  if (thrown === NOT_SYNCED) return { outcome: { type: 'waiting' } }
  const message = messageOf(thrown)
  if (thrown instanceof ReadFailure) return { outcome: { type: 'failure', message, outage: thrown.outage } }
  if (thrown instanceof Refusal) return { outcome: { type: 'failure', message }, fault: 'refused' }
  if (thrown instanceof Misuse) return { outcome: { type: 'failure', message }, fault: 'threw', thrown }
  const stack = isRecord(thrown) && typeof thrown.stack === 'string' ? thrown.stack : undefined
  if (!touchesSensitive(reconcile))
    return { outcome: { type: 'failure', message, detail: stack }, fault: 'threw', thrown }
  // What is thrown often quotes its input, as `JSON.parse` does. The frames still say where.
  const frames = stack
    ?.split(message)
    .at(-1)
    ?.match(/^ +at .*$/gm)
    ?.join('\n')
  const withheld = 'the controller threw; the message is withheld, as it may quote a sensitive kind'
  return { outcome: { type: 'failure', message: withheld, detail: frames }, fault: 'threw', thrown }
}
