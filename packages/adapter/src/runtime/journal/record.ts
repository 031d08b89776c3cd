import type { JsonObject, Read } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import type { Effect } from '@purekube/core/internal/model'
import type { Reconcile, Verdict } from '../../engine/ports/reports.js'
import { isSensitive } from '../../engine/loop.js'
import { redactPlan } from '../../engine/reconcile/redact.js'
import { REDACTED } from '../../engine/writes/mask.js'
import { printable } from '../text/printable.js'
import { FORMAT_VERSION, type JournalEntry } from './format.js'
import { LONG, type ListSpeller } from './lists.js'
import { masked } from './masked.js'
import { describeRead, foundBy, recordAnswer, recordObject } from './reads.js'
import { secrecyOf, type Secrecy } from './secrecy.js'

/** Part of a line. The bytes of a long list are shared by all the lines that have it. */
type Piece = string | Buffer

const json = (value: unknown): string => printable(JSON.stringify(value))

/** An object with one more member, which has been spelt already. */
const withMember = (object: object, name: string, value: readonly Piece[]): Piece[] => [
  `${json(object).slice(0, -1)},"${name}":`,
  ...value,
  '}',
]

/** A finished reconcile as a line of a journal, in pieces. */
export function toLine(reconcile: Reconcile, verdict: Verdict, time: Date, lists: ListSpeller): Buffer[] {
  const { loop } = reconcile
  const secrecy = secrecyOf(reconcile, verdict)
  const redacted = secrecy === 'redacted'
  const spellRead = ({ read, answer }: { read: Read; answer: unknown }): Piece[] => {
    if (redacted && read.type === 'ask') return [json({ read: describeRead({ ...read, input: REDACTED }) })]
    const asked = { read: describeRead(read) }
    if (secrecy !== 'whole' && 'fresh' in read && isSensitive(loop, read.kind)) {
      if (redacted) return [json(asked)]
      const masks = foundBy(read, answer).objects.map((object) => masked(read.kind, object))
      const objects = masks.length < LONG ? json(masks) : lists.spell(read.kind, masks, (mask) => mask)
      return withMember({ ...asked, masked: true }, 'objects', [objects])
    }
    if (read.type !== 'list' || !isList(answer) || answer.length < LONG)
      return [json({ ...asked, ...recordAnswer(loop, read, answer) })]
    const { objects, undecodable } = foundBy(read, answer)
    const spelt = lists.spell(read.kind, objects, (object) => recordObject(read.kind, object))
    return withMember({ ...asked, undecodable }, 'objects', [spelt])
  }
  const reads = reconcile.reads.flatMap((one, at) => (at > 0 ? [',', ...spellRead(one)] : spellRead(one)))
  const entry = withoutReads(reconcile, verdict, time, secrecy)
  return toBuffers([...withMember(entry, 'reads', ['[', ...reads, ']']), '\n'])
}

function toBuffers(pieces: readonly Piece[]): Buffer[] {
  const buffers: Buffer[] = []
  let text = ''
  for (const piece of pieces) {
    if (typeof piece === 'string') text += piece
    else {
      buffers.push(Buffer.from(text), piece)
      text = ''
    }
  }
  return [...buffers, Buffer.from(text)]
}

function withoutReads(
  reconcile: Reconcile,
  { outcome, fault }: Verdict,
  time: Date,
  secrecy: Secrecy,
): Omit<JournalEntry, 'reads'> {
  const { loop, key, cause, actions } = reconcile
  const redacted = secrecy === 'redacted'
  return {
    version: FORMAT_VERSION,
    time: time.toISOString(),
    controller: loop.controller,
    member: loop.member,
    key,
    cause,
    redacted: secrecy !== 'whole' || undefined,
    replayable: secrecy === 'masked' || undefined,
    config: redacted ? undefined : loop.config,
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
