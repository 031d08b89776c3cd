import { createHash } from 'node:crypto'
import { apiGroup, formatKey, jsonEqual } from '@purekube/core'
import type { JsonObject, Kind, Manifest, Observation, Read } from '@purekube/core'
import { withoutStringData } from '@purekube/core/internal/children'
import { isRecord } from '@purekube/core/internal/json'
import { apiVersionsOf } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import { warningsOf, withWarnings } from '@purekube/core/internal/model'
import { kindUses, unservedKinds, type Loop } from '../../engine/loop.js'
import { isNarrowed, selectedBy, selectionOf } from '../../engine/cache/selection.js'
import { entriesFor } from '../../engine/reconcile/check-selection.js'
import { InputError } from '../../engine/errors.js'
import type { ApiError, ApiRequest, ApiServer, Collection } from '../../engine/ports/api-server.js'

const idOf = (type: Collection): string => [type.plural, ...apiVersionsOf(type)].join(' ')

const NOT_FOUND: ApiError = {
  type: 'status',
  code: 404,
  reason: 'NotFound',
  message: 'it is not in the input',
}

/** A server that lets some manifests be read, and does nothing else. */
export function staticServer(
  objects: readonly Manifest[],
  loops: readonly Loop[],
  unserved?: readonly string[],
): ApiServer {
  const lacking = unservedKinds(loops, unserved)
  const kinds = kindUses(loops).flatMap(({ kind }) => (lacking.includes(kind) ? [] : [kind]))
  const stored = new Map(kinds.map((kind) => [idOf(kind), byNamespace(objects, kind)]))
  const answer = (request: ApiRequest): E.Either<ApiError, JsonObject> => {
    const namespaces = stored.get(idOf(request))
    if (namespaces === undefined) return E.left(NOT_FOUND)
    if (request.verb === 'get')
      return E.fromNullable(NOT_FOUND)(namespaces.get(request.namespace)?.get(request.name))
    if (request.verb !== 'list') return E.left({ type: 'network', message: 'files are only read' })
    const found =
      request.namespace === undefined ? [...namespaces.values()] : [namespaces.get(request.namespace)]
    const items = found.flatMap((names) => [...(names?.values() ?? [])]).filter(selectedBy(request))
    return E.right({ metadata: { resourceVersion: '1' }, items })
  }
  return { send: (request) => () => Promise.resolve(answer(request)), watch: () => () => undefined }
}

function byNamespace(
  objects: readonly Manifest[],
  kind: Kind,
): Map<string | undefined, Map<string, Manifest>> {
  const namespaces = new Map<string | undefined, Map<string, Manifest>>()
  for (const given of objects) {
    if (given.kind !== kind.kind || !apiVersionsOf(kind).includes(given.apiVersion)) continue
    const object = asStored(given, kind)
    const { namespace, name } = object.metadata
    const names = namespaces.get(namespace) ?? new Map<string, Manifest>()
    if (names.has(name) && !jsonEqual(names.get(name), object))
      throw new InputError(`${kind.kind} ${formatKey(object.metadata)} is given twice, and the copies differ`)
    namespaces.set(namespace, names.set(name, object))
  }
  return namespaces
}

/** Fills in what a server would, from the object's identity alone, so that the order of the input does not matter. */
function asStored(object: Manifest, kind: Kind): Manifest {
  const { name, uid, resourceVersion = '1' } = object.metadata
  const namespace = kind.scope === 'Namespaced' ? (object.metadata.namespace ?? 'default') : undefined
  const identity = [apiGroup(kind.apiVersion), kind.kind, namespace, name]
  return {
    ...(withoutStringData(kind, object) as Manifest),
    metadata: { ...object.metadata, namespace, uid: uid ?? uuidOf(identity), resourceVersion },
  }
}

const uuidOf = (identity: unknown): string =>
  createHash('sha256')
    .update(JSON.stringify(identity))
    .digest('hex')
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5')

/** Files cannot be stale, so their fresh reads go to the cache, which has indexes. */
export function withoutFreshReads(loop: Loop): Loop {
  const { definition } = loop
  const observe: typeof definition.observe = (key, config) => {
    const reads = definition.observe(key, config)
    // Anything else is passed on, for the engine to refuse.
    return isRecord(reads) && Symbol.iterator in reads ? fromCache(loop, reads) : reads
  }
  return { ...loop, definition: { ...definition, observe } }
}

/** A fresh `get` also finds what a selector leaves out. */
const cacheAnswers = (loop: Loop, { type, kind }: Extract<Read, { fresh: boolean }>): boolean =>
  entriesFor(loop, kind).every(
    (use) => use.watch !== false && (type === 'list' || !isNarrowed(selectionOf(use))),
  )

function* fromCache(loop: Loop, reads: Observation<unknown>): Observation<unknown> {
  for (let step = reads.next(); ;) {
    if (step.done) return step.value
    const read: Read = step.value
    step = reads.next(
      yield isRecord(read) && 'fresh' in read && cacheAnswers(loop, read)
        ? withWarnings({ ...read, fresh: false }, warningsOf(read))
        : read,
    )
  }
}

/** A warning for each type in the input that is ignored although it was probably meant. */
export function nearMisses(objects: readonly Manifest[], loops: readonly Loop[]): string[] {
  const kinds = kindUses(loops).map(({ kind }) => kind)
  const types = new Map(objects.map((object) => [`${object.apiVersion} ${object.kind}`, object]))
  return [...types]
    .flatMap(([type, { apiVersion, kind }]) => {
      const alike = kinds.filter((used) => used.kind.toLowerCase() === kind.toLowerCase())
      if (alike.some((used) => used.kind === kind && apiVersionsOf(used).includes(apiVersion))) return []
      return alike
        .slice(0, 1)
        .map((used) => `ignored every ${type}: the controller reads ${used.apiVersion} ${used.kind}`)
    })
    .sort()
}
