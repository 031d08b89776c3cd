import { formatKey, type Manifest } from '@purekube/core'
import type { Write } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import { isNarrowed, selectionOf } from '../cache/selection.js'
import type { Failed, Report } from '../ports/reports.js'
import type { Outlook } from '../reconcile/access.js'
import { describeEntry, entrySelects } from '../reconcile/check-selection.js'
import type { WriteContext } from './description.js'

type Notice = Omit<Extract<Report, { type: 'notice' }>, 'type' | 'reconcile'>

const canMiss = (outlooks: readonly Outlook[]): boolean =>
  outlooks.length > 0 && outlooks.every(({ use }) => isNarrowed(selectionOf(use)))

const misses = (outlooks: readonly Outlook[], object: Manifest): boolean =>
  canMiss(outlooks) && !outlooks.some(({ use }) => entrySelects(use, object))

const describe = (outlooks: readonly Outlook[]): string =>
  [...new Set(outlooks.map(({ use }) => describeEntry(use)))].join(' or ')

/** Tells of a write after which the controller no longer sees its object. A patch may well mean to let it go. */
export function departureNotice(
  write: Write,
  stored: Manifest,
  outlooks: readonly Outlook[],
): Notice | undefined {
  if (!misses(outlooks, stored)) return undefined
  const { type, target } = write
  return {
    level: type === 'create' || type === 'apply' ? 'warn' : 'info',
    message: 'a write leaves its object outside the selection',
    fields: { action: type, kind: target.kind, object: formatKey(target), selection: describe(outlooks) },
  }
}

/** A name that is taken is a mere conflict only if the cache is going to show what has it. */
export async function takenOutsideSelection(
  { target }: Write,
  outlooks: readonly Outlook[],
  { send }: WriteContext,
): Promise<Failed | undefined> {
  if (!canMiss(outlooks)) return undefined
  const reply = await send({ verb: 'get', name: target.name })
  if (E.isLeft(reply) || !misses(outlooks, reply.right as Manifest)) return undefined
  const what = `${target.kind} ${formatKey(target)} exists, but outside the selection ${describe(outlooks)}`
  return { type: 'failure', message: `${what}: make it meet that, delete it, or choose another name` }
}
