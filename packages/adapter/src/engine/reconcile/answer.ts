import {
  formatKey,
  selectorProblem,
  type Kind,
  type Manifest,
  type ObjectName,
  type Read,
} from '@purekube/core'
import { didYouMean, Misuse, selectorFormProblem } from '@purekube/core/internal/model'
import { CONTROLLER_INDEX } from '@purekube/core/internal/children'
import { member } from '@purekube/core/internal/json'
import * as E from 'fp-ts/lib/Either.js'
import type { Subscription } from '../cache/cache.js'
import type { Reader } from '../cache/dependencies.js'
import { toEntry, type Entry } from '../cache/entry.js'
import { listInPages } from '../cache/list.js'
import { byNamespaceAndName, satisfies } from '../cache/query.js'
import type { View } from '../cache/view.js'
import { withLabels } from '../cache/selection.js'
import type { KindUse } from '../loop.js'
import { hasCode, isOutage, type ApiError } from '../ports/api-server.js'
import type { Purpose, Reconcile } from '../ports/reports.js'
import type { Access, Located, Location } from './access.js'
import { checkOptional, checkSelection, entriesFor, type ObjectRead } from './check-selection.js'
import { NOT_SYNCED, ReadFailure } from './interruptions.js'

export type { ObjectRead }

/** Answers a `get` or a `list`, and records the dependency. Only a fresh read gives a promise. */
export function answerFromCluster(
  read: ObjectRead,
  access: Access,
  reader: Reader,
  reconcile?: Reconcile,
): unknown {
  checkRead(read)
  checkSelection(access.loop, read)
  const { watches, locations } = locate(read, access, reader, reconcile)
  // A fresh read looks in the cache too, because that is what makes a later change wake the reader.
  const found = watches.map((watch) => lookUp(read, watch.view(read.kind), reader))
  if (!read.fresh)
    return present(read, found.length === 1 ? (found[0] as Entry[]) : found.flat(), access.loop.applier)
  for (const watch of watches) watch.wakeAfterList(reader)
  const [use] = entriesFor(access.loop, read.kind)
  const purpose = reconcile && { reconcile, read }
  return Promise.all(locations.map((location) => fetchEntries(read, location, use, purpose))).then(
    (fetched) => present(read, fetched.flat(), access.loop.applier),
  )
}

function lookUp(read: ObjectRead, view: View, reader: Reader): Entry[] {
  if (read.type === 'list')
    return view.list({ namespace: read.namespace, selector: read.selector, index: read.index }, reader)
  const entry = view.get(formatKey(read), reader)
  return entry ? [entry] : []
}

function locate(read: ObjectRead, access: Access, reader: Reader, reconcile?: Reconcile): Located {
  const located = access.locate(
    read.kind,
    read.namespace,
    reader,
    read.type === 'get' ? read.name : undefined,
  )
  const sharded =
    access.shard &&
    read.kind === access.loop.definition.for &&
    located.locations.some(({ source }) => source.sharded)
  if (sharded && !(read.type === 'get' && formatKey(read) === reconcile?.key)) {
    access.widen(reconcile)
    // What it has read so far came from another watch, so it starts again.
    reader.wake({ cause: `${read.kind.kind} is now watched in every shard`, urgent: false })
    throw NOT_SYNCED
  }
  return located
}

/** Answers `served`. It takes a request only for a kind that is not watched, and then nothing wakes the reader. */
export function answerServed(
  read: Extract<Read, { type: 'served' }>,
  access: Access,
  reader: Reader,
  reconcile?: Reconcile,
): boolean | Promise<boolean> {
  const { watches, locations } = access.locate(read.kind, undefined, reader)
  checkOptional(access.loop, read.kind)
  const [first] = locations
  if (first === undefined) return false
  for (const watch of watches) watch.wakeAfterList(reader)
  if (first.source.informer) return locations.every(({ source }) => source.informer?.served)
  const request = { ...first.source.collection, verb: 'list', limit: 1 } as const
  return first.source.server
    .send(request, reconcile && { reconcile, read })()
    .then((reply) => {
      if (E.isLeft(reply) && !hasCode(reply.left, 404)) throw failure('list', read.kind, reply.left)
      return E.isRight(reply)
    })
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

const failure = (verb: string, kind: Kind, error: ApiError): Error =>
  new ReadFailure(`cannot ${verb} ${kind.kind}: ${error.message}`, isOutage(error))

/** One object from the server, whether or not its source selects it. */
export async function fetchObject(
  kind: Kind,
  { server, collection }: Subscription,
  { namespace, name }: ObjectName,
  purpose?: Purpose,
): Promise<Manifest | undefined> {
  // No object can have such a name, and no request can ask for it.
  if (!name || /^\.{0,2}$|[/%]/.test(name)) return undefined
  const reply = await server.send({ ...collection, namespace, verb: 'get', name }, purpose)()
  if (E.isRight(reply)) return reply.right as Manifest
  if (hasCode(reply.left, 404)) return undefined
  throw failure('get', kind, reply.left)
}

/** What cannot be watched is mostly not stored either, and then has no uid or version. */
const withIdentity = (object: Manifest): Manifest => ({
  ...object,
  metadata: { uid: '', resourceVersion: '', ...object.metadata },
})

async function fetchEntries(
  read: ObjectRead,
  { source, namespace }: Location,
  use: KindUse | undefined,
  purpose: Purpose | undefined,
): Promise<Entry[]> {
  const entryOf = (object: Manifest): Entry =>
    toEntry(read.kind, source.informer ? object : withIdentity(object))
  if (read.type === 'get') {
    const object = await fetchObject(read.kind, source, { namespace, name: read.name }, purpose)
    return object ? [entryOf(object)] : []
  }
  const entries: Entry[] = []
  const keep = (item: Manifest): void => {
    const entry = entryOf(item)
    if (satisfies(entry, read)) entries.push(entry)
  }
  const collection = withLabels({ ...source.collection, namespace }, read.selector)
  const reply = await listInPages(source.server, collection, keep, { purpose })
  if (E.isRight(reply)) return entries
  if (use?.optional && hasCode(reply.left, 404)) return []
  throw failure('list', read.kind, reply.left)
}
