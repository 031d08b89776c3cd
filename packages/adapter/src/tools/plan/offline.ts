import { createHash } from 'node:crypto'
import { apiGroup, formatKey, jsonEqual } from '@purekube/core'
import type { Kind, Manifest, Observation, Read } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { apiVersionsOf } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import { warningsOf, withWarnings } from '@purekube/core/internal/model'
import { kindUses, type Loop } from '../../engine/loop.js'
import { InputError } from '../../engine/errors.js'
import type { ApiServer, Collection } from '../../engine/ports/api-server.js'

const idOf = (type: Collection): string => [type.plural, ...apiVersionsOf(type)].join(' ')

/** A server that lists some manifests, and does nothing else. */
export function staticServer(objects: readonly Manifest[], loops: readonly Loop[]): ApiServer {
  const stored = new Map(kindUses(loops).map(({ kind }) => [idOf(kind), byNamespace(objects, kind)]))
  return {
    send: (request) => () => {
      if (request.verb !== 'list')
        return Promise.resolve(E.left({ type: 'network', message: 'files are only listed' }))
      const namespaces = stored.get(idOf(request))
      const found =
        request.namespace === undefined
          ? [...(namespaces?.values() ?? [])]
          : [namespaces?.get(request.namespace)]
      const items = found.flatMap((names) => [...(names?.values() ?? [])])
      return Promise.resolve(E.right({ metadata: { resourceVersion: '1' }, items }))
    },
    watch: () => () => undefined,
  }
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
    ...object,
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
    return isRecord(reads) && Symbol.iterator in reads ? fromCache(reads) : reads
  }
  return { ...loop, definition: { ...definition, observe } }
}

function* fromCache(reads: Observation<unknown>): Observation<unknown> {
  for (let step = reads.next(); ;) {
    if (step.done) return step.value
    const read: Read = step.value
    step = reads.next(
      yield isRecord(read) && 'fresh' in read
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
