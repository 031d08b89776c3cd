import {
  isWithinReach,
  present,
  satisfies,
  toEntry,
  type ObjectRead,
} from '@purekube/adapter/internal/decide'
import type { Reconcile } from '@purekube/adapter/internal/ports'
import { formatKey, type Failure, type KubeObject, type Read } from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'
import type { Outside } from '../simulation/outside.js'
import { brief, isSecret, listDifferences, nameFor } from './describe.js'

type Found = KubeObject | E.Either<Failure, KubeObject>

const objectsIn = (answer: unknown): KubeObject[] =>
  [(answer ?? []) as Found | Found[]]
    .flat()
    .flatMap((found) => ('_tag' in found ? (E.isRight(found) ? [found.right] : []) : [found]))

/** What the cluster really holds. */
export type Truth = Pick<Outside, 'find' | 'manifests'>

interface Sight {
  readonly text: string
  readonly stale: boolean
}

/** What a reconcile saw, read by read, with each place where the cluster really was otherwise. */
export function describeSight(reconcile: Reconcile, outside: Truth): Sight {
  const sights = reconcile.reads.flatMap(
    ({ read, answer }) => describeRead(reconcile, read, answer, outside) ?? [],
  )
  return {
    text: `sees ${[...new Set(sights.map(({ text }) => text))].join('; ') || 'nothing'}`,
    stale: sights.some(({ stale }) => stale),
  }
}

function describeRead(by: Reconcile, read: Read, answer: unknown, outside: Truth): Sight | undefined {
  if (read.type === 'now') return undefined
  if (read.type === 'ask') {
    const result = answer as E.Either<Failure, unknown>
    return { text: `${read.name} ${E.isRight(result) ? `= ${brief(result.right)}` : 'FAILED'}`, stale: false }
  }
  if (read.type === 'served')
    return { text: `${read.kind.kind} ${answer ? 'served' : 'not served'}`, stale: false }
  const seen = objectsIn(answer)
  const { kind } = read.kind
  const subject =
    read.type === 'get'
      ? `${seen.length > 0 ? '' : 'no '}${kind} ${nameFor(by, read)}`
      : `${seen.length} ${kind}`
  if (read.fresh) return { text: `${subject} (fresh)`, stale: false }
  const staleness = describeStaleness(by, read, seen, outside)
  return { text: staleness ? `${subject} (STALE: ${staleness})` : subject, stale: staleness !== undefined }
}

function describeStaleness(
  by: Reconcile,
  read: ObjectRead,
  seen: readonly KubeObject[],
  outside: Truth,
): string | undefined {
  const candidates =
    read.type === 'get' ? [outside.find(read.kind, read) ?? []].flat() : outside.manifests(read.kind)
  const entries = candidates
    .filter((object) => isWithinReach(by.loop, read, object))
    .map((object) => toEntry(read.kind, object))
    .filter((entry) => satisfies(entry, read))
  const actual = new Map(
    objectsIn(present({ ...read, lenient: true }, entries, '')).map((one) => [formatKey(one.metadata), one]),
  )
  for (const object of seen) {
    const name = nameFor(by, object.metadata)
    const current = actual.get(formatKey(object.metadata))
    actual.delete(formatKey(object.metadata))
    if (current?.metadata.uid !== object.metadata.uid)
      return `${name} ${current ? 'has been recreated' : 'is gone'}`
    const since = listDifferences(object, current).join(', ')
    if (since)
      return `${name} has changed${read.kind.sensitive || isSecret(read.kind, []) ? '' : ` since, ${since}`}`
  }
  const [unseen] = actual.values()
  return unseen && `${nameFor(by, unseen.metadata)} exists`
}
