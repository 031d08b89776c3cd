import { formatKey, selectorProblem, type Manifest, type Read } from '@purekube/core'
import { didYouMean, formatSelector, Misuse, selectorFormProblem } from '@purekube/core/internal/model'
import { CONTROLLER_INDEX } from '@purekube/core/internal/children'
import { member } from '@purekube/core/internal/json'
import * as E from 'fp-ts/lib/Either.js'
import type { Reader } from '../cache/dependencies.js'
import { toEntry, type Entry } from '../cache/entry.js'
import { listInPages } from '../cache/list.js'
import { byNamespaceAndName, satisfies } from '../cache/query.js'
import type { Location } from '../cache/span.js'
import type { View } from '../cache/view.js'
import { hasCode, isOutage, type ApiError } from '../ports/api-server.js'
import type { Reconcile } from '../ports/reports.js'
import type { Access } from './access.js'
import { ReadFailure } from './interruptions.js'

export type ObjectRead = Extract<Read, { type: 'get' | 'list' }>

/** Answers a `get` or a `list`, and records the dependency. Only a fresh read gives a promise. */
export function answerFromCluster(
  read: ObjectRead,
  access: Access,
  reader: Reader,
  reconcile?: Reconcile,
): unknown {
  checkRead(read)
  const { watch, locations } = access.locate(read.kind, read.namespace, reader)
  // A fresh read looks in the cache too, because that is what makes a later change wake the reader.
  const cached = lookUp(read, watch.view(read.kind), reader)
  if (!read.fresh) return present(read, cached, access.loop.applier)
  watch.wakeAfterList(reader)
  return Promise.all(locations.map((location) => fetchEntries(read, location, reconcile))).then((found) =>
    present(read, found.flat(), access.loop.applier),
  )
}

function lookUp(read: ObjectRead, view: View, reader: Reader): Entry[] {
  if (read.type === 'list')
    return view.list({ namespace: read.namespace, selector: read.selector, index: read.index }, reader)
  const entry = view.get(formatKey(read), reader)
  return entry ? [entry] : []
}

export function checkRead(read: ObjectRead): void {
  const { kind, namespace } = read
  if (
    kind.scope === 'Namespaced' &&
    (read.type === 'get' ? !namespace : namespace === '' || namespace === null)
  ) {
    throw new Misuse(`${read.type} of ${kind.kind} needs a namespace`)
  }
  if (
    read.type === 'list' &&
    read.index &&
    read.index.name !== CONTROLLER_INDEX &&
    !Object.hasOwn(kind.indexes, read.index.name)
  ) {
    throw new Misuse(
      `${kind.kind} has no index "${read.index.name}"${didYouMean(read.index.name, Object.keys(kind.indexes))}`,
    )
  }
  if (read.type === 'get' || read.selector === undefined) return
  // A name that is too long for a label is a fair thing to look for in the cache. It matches nothing.
  const problem =
    selectorFormProblem(read.selector) ??
    selectorProblem(read.fresh ? read.selector : { matchExpressions: read.selector.matchExpressions })
  if (problem) throw new Misuse(`list of ${kind.kind}: ${problem}`)
}

/** What the controller gets for the entries that a read found. */
export function present(read: ObjectRead, entries: Entry[], applier: string): unknown {
  if (read.type === 'get') return entries[0] ? valueOf(entries[0], read, applier) : null
  if (entries.length > 1) entries.sort(byNamespaceAndName)
  return Object.freeze(entries.map((entry) => valueOf(entry, read, applier)))
}

function valueOf(entry: Entry, { lenient }: ObjectRead, applier: string): unknown {
  const { problem } = entry
  const object = member(entry.applied, applier) ?? entry.object
  if (lenient) return Object.freeze(problem ? E.left(problem) : E.right(object))
  if (problem) throw new ReadFailure(problem.message)
  return object
}

async function fetchEntries(
  read: ObjectRead,
  { informer, namespace }: Location,
  reconcile?: Reconcile,
): Promise<Entry[]> {
  const collection = { ...informer.collection, namespace }
  const purpose = reconcile && { reconcile, read }
  const failure = (error: ApiError): Error =>
    new ReadFailure(`cannot ${read.type} ${read.kind.kind}: ${error.message}`, isOutage(error))
  if (read.type === 'get') {
    // No object can have such a name, and no request can ask for it.
    if (!read.name || /^\.{0,2}$|[/%]/.test(read.name)) return []
    const reply = await informer.server.send({ ...collection, verb: 'get', name: read.name }, purpose)()
    if (E.isRight(reply)) return [toEntry(read.kind, reply.right as Manifest)]
    if (hasCode(reply.left, 404)) return []
    throw failure(reply.left)
  }
  const entries: Entry[] = []
  const labelSelector = formatSelector(read.selector ?? {}) || undefined
  const keep = (item: Manifest): void => {
    const entry = toEntry(read.kind, item)
    if (satisfies(entry, read)) entries.push(entry)
  }
  const reply = await listInPages(informer.server, { ...collection, labelSelector }, keep, { purpose })
  if (E.isLeft(reply)) throw failure(reply.left)
  return entries
}
