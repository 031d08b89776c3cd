import type { Collection, WatchEvent } from '@purekube/adapter/internal/ports'
import { compareStrings, timestamp, type JsonObject, type Manifest } from '@purekube/core'
import { deepFreeze } from '@purekube/core/internal/json'
import type { TypeInfo } from './resource.js'

/** One change. `before` is `null` for a creation, and `after` for a removal. */
export interface Commit {
  readonly version: number
  readonly type: TypeInfo
  readonly before: Manifest | null
  readonly after: Manifest | null
  readonly event: WatchEvent
}

/** The objects of one collection, and every change to them. */
interface Table {
  readonly objects: Map<string, Manifest>
  readonly commits: Commit[]
  /** The objects in order, from the first list after a change until the next change. */
  inOrder?: readonly Manifest[]
}

const ALL_NAMESPACES = ''

/** Orders the objects of one type as etcd does. */
export const keyOf = ({ metadata }: Manifest): string => `${metadata.namespace ?? ''}/${metadata.name}`

const sorted = (objects: ReadonlyMap<string, Manifest>): Manifest[] =>
  [...objects].sort(([a], [b]) => compareStrings(a, b)).map(([, object]) => object)

function inOrder(table: Table): readonly Manifest[] {
  table.inOrder ??= sorted(table.objects)
  return table.inOrder
}

/** Versioned storage, and the source of uids and times. It checks nothing. */
export class Store {
  readonly history: Commit[] = []
  /** By apiVersion and plural, then by namespace. */
  private readonly tables = new Map<string, Map<string, Table>>()
  private readonly takenUids = new Set<string>()
  private readonly uidStem: string
  private uidCount = 0

  constructor(
    readonly now: () => number,
    uidPrefix: string,
  ) {
    const hash = [...uidPrefix].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0)
    this.uidStem = `${hash.toString(16).padStart(8, '0')}-0000-4000-8000-`
  }

  get version(): number {
    return this.history.length
  }

  timestamp(): string {
    return timestamp(this.now())
  }

  newUid(): string {
    const next = (): string => this.uidStem + (++this.uidCount).toString(16).padStart(12, '0')
    let uid = next()
    while (this.takenUids.has(uid)) uid = next()
    return uid
  }

  reserveUid(uid: string): void {
    this.takenUids.add(uid)
  }

  find(
    { apiVersion, plural }: Collection,
    namespace: string | undefined,
    name: string,
  ): Manifest | undefined {
    return this.tables
      .get(`${apiVersion}/${plural}`)
      ?.get(ALL_NAMESPACES)
      ?.objects.get(`${namespace ?? ''}/${name}`)
  }

  /** A collection's objects in order, as of a version. */
  all(collection: Collection, version = this.version): Manifest[] {
    const table = this.tableOf(collection)
    if (!table) return []
    if (version >= this.version) return [...inOrder(table)]
    const objects = new Map(table.objects)
    for (const { before, after } of this.commitsSince(collection, version).reverse()) {
      if (before) objects.set(keyOf(before), before)
      else if (after) objects.delete(keyOf(after))
    }
    return sorted(objects)
  }

  everything(): Manifest[] {
    return [...this.tables]
      .sort(([a], [b]) => compareStrings(a, b))
      .flatMap(([, tables]) => inOrder(tables.get(ALL_NAMESPACES) as Table))
  }

  commitsSince(collection: Collection, version: number): Commit[] {
    const commits = this.tableOf(collection)?.commits ?? []
    return commits.slice(commits.findLastIndex((commit) => commit.version <= version) + 1)
  }

  /** Stores an object at the next version, and gives it as stored. */
  put(type: TypeInfo, object: Manifest, before: Manifest | undefined): Manifest {
    const after = this.stamp(object)
    const event = { type: before ? 'MODIFIED' : 'ADDED', object: after } as const
    this.commit({ version: this.version + 1, type, before: before ?? null, after, event }, after)
    return after
  }

  /** Removes an object, and gives it as its DELETED event shows it. */
  remove(type: TypeInfo, before: Manifest): Manifest {
    const object = this.stamp(before)
    this.commit(
      { version: this.version + 1, type, before, after: null, event: { type: 'DELETED', object } },
      object,
    )
    return object
  }

  private stamp(object: Manifest): Manifest {
    const metadata: JsonObject = { ...object.metadata, resourceVersion: String(this.version + 1) }
    return deepFreeze({ ...object, metadata } as Manifest)
  }

  private commit(commit: Commit, object: Manifest): void {
    const id = `${commit.type.apiVersion}/${commit.type.plural}`
    const tables = this.tables.get(id) ?? new Map<string, Table>()
    this.tables.set(id, tables)
    const [key, { namespace }] = [keyOf(object), object.metadata]
    for (const scope of namespace ? [ALL_NAMESPACES, namespace] : [ALL_NAMESPACES]) {
      const table: Table = tables.get(scope) ?? { objects: new Map<string, Manifest>(), commits: [] }
      tables.set(scope, table)
      table.commits.push(commit)
      table.inOrder = undefined
      if (commit.after) table.objects.set(key, commit.after)
      else table.objects.delete(key)
    }
    this.history.push(commit)
  }

  private tableOf({ apiVersion, plural, namespace = ALL_NAMESPACES }: Collection): Table | undefined {
    return this.tables.get(`${apiVersion}/${plural}`)?.get(namespace)
  }
}
