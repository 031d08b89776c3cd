import { flatten, jsonEqual, type Action, type KubeObject } from '@purekube/core'
import { holdsSecretKeyRef } from '@purekube/core/internal/model'
import { isSensitive, kindUses, type Loop } from '../../engine/loop.js'
import type { Reconcile, Verdict } from '../../engine/ports/reports.js'
import { DISTINCTIVE_LENGTH } from '../../engine/reconcile/credentials.js'
import { touchesSensitive } from '../../engine/reconcile/redact.js'
import { descriptionOf, isWrite } from '../../engine/writes/descriptions.js'
import { maskContent } from '../../engine/writes/mask.js'
import { masked, withoutOrdinary } from './masked.js'
import { foundBy, recordAnswer } from './reads.js'
import { decidesWithoutValues } from './rehearse.js'

/** How much of a reconcile a journal may hold. A `masked` entry lacks only values that the decision did not need. */
export type Secrecy = 'whole' | 'masked' | 'redacted'

export function secrecyOf(reconcile: Reconcile, { fault }: Pick<Verdict, 'fault'>): Secrecy {
  if (!touchesSensitive(reconcile)) return 'whole'
  const { loop, reads } = reconcile
  const actions = flatten(reconcile.actions ?? [])
  if (actions.some((action) => writesContent(loop, action))) return 'redacted'

  const queries = reads.flatMap(({ read, answer }) =>
    read.type === 'ask' ? { input: read.input, ...recordAnswer(loop, read, answer) } : [],
  )
  const found = reads.flatMap(({ read, answer }) =>
    'fresh' in read && isSensitive(loop, read.kind) ? { kind: read.kind, ...foundBy(read, answer) } : [],
  )
  // An answer may be what a Secret has held or will hold, and a missing one has no values to compare it with.
  const mayBeAValue = createsSensitive(loop) || found.some(({ objects }) => objects.length === 0)
  if (mayBeAValue && queries.some(({ answer }) => textsIn(answer).length > 0)) return 'redacted'
  // A codec's message can quote what it refused.
  if (found.some(({ undecodable }) => undecodable)) return 'redacted'
  const contents = found.flatMap(({ kind, objects }) =>
    objects.filter((one) => !jsonEqual(one, masked(kind, one))).map((one) => withoutOrdinary(kind, one)),
  )
  // What was thrown is withheld too.
  if (contents.length === 0) return fault === 'threw' ? 'masked' : 'whole'

  const inputs = actions.flatMap((action) => (action.type === 'call' ? [action.input] : []))
  if (quotes([loop.config, queries, inputs], contents)) return 'redacted'
  return decidesWithoutValues(reconcile, fault === 'threw') ? 'masked' : 'redacted'
}

/** Whether a reconcile that touched a sensitive kind only refers to its values, so that its inputs may be shown. */
export function refersOnly(reconcile: Reconcile): boolean {
  const requests = [...reconcile.reads.map(({ read }) => read), ...flatten(reconcile.actions ?? [])]
  const refers = requests.some((one) => 'input' in one && holdsSecretKeyRef(one.input))
  return refers && secrecyOf(reconcile, {}) !== 'redacted'
}

function writesContent(loop: Loop, action: Action): boolean {
  if (!isWrite(action) || !isSensitive(loop, action.target)) return false
  const body = withoutOrdinary(action.target, descriptionOf(action).content(action) ?? {})
  return !jsonEqual(body, maskContent(body))
}

const createsSensitive = (loop: Loop): boolean =>
  kindUses([loop]).some(({ kind, verbs }) => verbs.includes('create') && isSensitive(loop, kind))

/** Whether a value of these objects, as stored or decoded, has come into `others` by some other way. */
function quotes(others: unknown, contents: readonly Partial<KubeObject>[]): boolean {
  const texts = textsIn(others)
  if (texts.length === 0) return false
  return contents
    .flatMap(({ metadata: _metadata, ...content }) => textsIn(content))
    .flatMap((value) => [value, Buffer.from(value, 'base64').toString().trim()])
    .some((value) =>
      texts.some((text) => (value.length < DISTINCTIVE_LENGTH ? text === value : text.includes(value))),
    )
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return value === '' ? [] : [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : []
}
