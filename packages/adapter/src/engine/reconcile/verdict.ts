import { TooDeep } from '@purekube/core/internal/json'
import { abandonPromises, Misuse, shortenError } from '@purekube/core/internal/model'
import { isA, memberOf, messageOf } from '../errors.js'
import type { Failed, Reconcile, Verdict } from '../ports/reports.js'
import { NOT_SYNCED, Postponed, ReadFailure, Refusal } from './interruptions.js'
import { touchesSensitive } from './redact.js'

const WITHHELD = 'the controller threw; the message is withheld, as it may quote a sensitive kind'

/** What it means that this was thrown, after these reads. It never throws itself. */
export function verdictOn(
  thrown: unknown,
  reconcile: Pick<Reconcile, 'loop' | 'reads' | 'actions'>,
): Verdict {
  if (thrown === NOT_SYNCED) return { outcome: { type: 'waiting' } }
  if (isA(Postponed, thrown)) return { outcome: { type: 'waiting' }, ...thrown.verdict }
  abandonPromises(thrown)
  const outcome: Failed = { type: 'failure', message: messageOf(thrown) }
  if (isA(ReadFailure, thrown)) return { outcome: { ...outcome, outage: thrown.outage } }
  if (isA(Refusal, thrown)) return { outcome, fault: 'refused' }
  if (isA(Misuse, thrown) || isA(TooDeep, thrown)) return { outcome, fault: 'threw', thrown }
  const stack = memberOf(thrown, 'stack')
  if (!touchesSensitive(reconcile))
    return {
      outcome: { ...outcome, detail: typeof stack === 'string' ? shortenError(stack) : undefined },
      fault: 'threw',
      thrown,
    }
  // What is thrown often quotes its input, as `JSON.parse` does. The frames still say where.
  const detail = typeof stack === 'string' ? framesOf(stack, memberOf(thrown, 'message')) : undefined
  return { outcome: { type: 'failure', message: WITHHELD, detail }, fault: 'threw', thrown }
}

/** A message of several lines can itself look like frames, so there are none unless its end can be found. */
function framesOf(stack: string, message: unknown): string | undefined {
  if (typeof message !== 'string' || !stack.includes(message)) return undefined
  return stack
    .slice(stack.indexOf(message) + message.length)
    .match(/^ +at .*$/gm)
    ?.join('\n')
}
