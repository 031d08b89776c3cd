import type { JsonObject, Read } from '@purekube/core'
import type { Effect } from '@purekube/core/internal/model'
import type { Reconcile, Verdict } from '../../engine/ports/reports.js'
import { isSensitive } from '../../engine/loop.js'
import { redactPlan, touchesSensitive } from '../../engine/reconcile/redact.js'
import { REDACTED } from '../../engine/writes/mask.js'
import { FORMAT_VERSION, type JournalEntry, type RecordedRead } from './format.js'
import { describeRead, recordAnswer } from './reads.js'

/** A finished reconcile as a journal has it. */
export function toJournalEntry(reconcile: Reconcile, { outcome, fault }: Verdict, time: Date): JournalEntry {
  const { loop, key, cause, actions } = reconcile
  const redacted = touchesSensitive(reconcile)
  const recordRead = ({ read, answer }: { read: Read; answer: unknown }): RecordedRead => {
    if (redacted && read.type === 'ask')
      return { read: describeRead({ ...read, input: REDACTED }), answer: undefined }
    const secret = 'kind' in read && isSensitive(loop, read.kind)
    return {
      read: describeRead(read),
      answer: undefined,
      ...(secret ? {} : recordAnswer(loop, read, answer)),
    }
  }
  return {
    version: FORMAT_VERSION,
    time: time.toISOString(),
    controller: loop.controller,
    member: loop.member,
    key,
    cause,
    redacted: redacted || undefined,
    config: redacted ? undefined : loop.config,
    reads: reconcile.reads.map(recordRead),
    actions: redacted && actions ? redactPlan(loop, actions) : actions,
    results: reconcile.results.map((one) => ({
      action: nameOf(one.effect),
      outcome: summarize(one.outcome),
    })),
    outcome: summarize(outcome),
    fault,
  }
}

const summarize = (outcome: Verdict['outcome']): JournalEntry['outcome'] =>
  'message' in outcome ? { type: outcome.type, message: outcome.message } : { type: outcome.type }

const nameOf = (effect: Effect): JsonObject =>
  effect.type === 'call'
    ? { type: effect.type, system: effect.system, name: effect.name }
    : { type: effect.type, target: { ...effect.target } }
