import {
  applyMergePatch,
  jsonEqual,
  type JsonObject,
  type Manifest,
  type ManifestMetadata,
} from '@purekube/core'
import { deepFreeze } from '@purekube/core/internal/json'
import { isLeft, right } from 'fp-ts/lib/Either.js'
import type { Address, Reply } from './address.js'
import { denial, mutate } from './admission.js'
import {
  alreadyExists,
  badRequest,
  conflict,
  forbidden,
  invalid,
  invalidValue,
  MODIFIED,
  notFound,
  refusal,
} from './errors.js'
import { objectAt, withMembers } from './json.js'
import { decodeEntries, isSameOwnership, type Entry } from './managed-fields/entries.js'
import {
  deferManagers,
  managersOf,
  recordManagers,
  withManagers,
  withoutManagers,
  type Transfer,
} from './managed-fields/ledger.js'
import { afterUpdate, type Writer } from './managed-fields/managers.js'
import { metadataProblems, normalizeMetadata } from './metadata.js'
import { closedNamespace, isNamespace } from './namespaces.js'

export type { Address, Reply }

/** The managers that a write leaves, or how to work them out. */
type Managers = readonly Entry[] | Transfer

export function create(
  address: Address,
  body: JsonObject,
  applied?: { readonly name: string; readonly entries: readonly Entry[] },
): Reply {
  const { store, type, strategy, namespace } = address
  const decoded = decode(address, body, applied?.name)
  if (isLeft(decoded)) return decoded
  const [undecodable] = strategy.undecodable?.(body) ?? []
  if (undecodable) return badRequest(`cannot unmarshal ${undecodable}`)
  const mutated = mutate(address, decoded.right, undefined)
  if (isLeft(mutated)) return mutated
  const given = mutated.right.metadata
  const name = given.name || generatedName(given, store.version)
  const closed = namespace && closedNamespace(store, namespace, type, name)
  if (closed) return closed

  const metadata = withMembers(given, {
    name,
    uid: store.newUid(),
    creationTimestamp: store.timestamp(),
    deletionTimestamp: undefined,
    deletionGracePeriodSeconds: undefined,
    generation: strategy.stepsGeneration ? 1 : given.generation,
  })
  const status = type.statusSubresource ? undefined : mutated.right.status
  const object = complete(address, withMembers(mutated.right, { metadata, status }), undefined)
  const problems = problemsOf(address, object, undefined)
  if (problems.length > 0) return invalid(type, name, problems)
  const denied = denial(address, 'CREATE', object, undefined)
  if (denied) return denied
  if (given.resourceVersion)
    return refusal(500, '', 'resourceVersion should not be set on objects to be created')
  const existing = store.find(type, namespace, name)
  if (existing) return alreadyExists(type, name, existing.metadata.deletionTimestamp !== undefined)
  const managers = applied?.entries ?? updating(address, body, decoded.right, undefined, false)
  return right(save(address, object, undefined, managers))
}

export function update(address: Address, name: string, body: JsonObject, toStatus: boolean): Reply {
  const { store, type, strategy, namespace } = address
  const decoded = decode(address, body, name)
  if (isLeft(decoded)) return decoded
  const [undecodable] = strategy.undecodable?.(body) ?? []
  if (undecodable) return badRequest(`cannot unmarshal ${undecodable}`)
  const before = store.find(type, namespace, name)
  const creates = strategy.createsOnUpdate && !toStatus
  if (!before && !creates) return notFound(type, name)
  const [{ uid }, actual] = [decoded.right.metadata, before?.metadata.uid ?? '']
  if (uid && uid !== actual) {
    return conflict(
      type,
      name,
      `Precondition failed: UID in precondition: ${uid}, UID in object meta: ${actual}`,
    )
  }
  if (before) {
    const managers = updating(address, body, decoded.right, before, toStatus)
    return replace(address, decoded.right, before, toStatus, managers)
  }
  return create(address, {
    ...body,
    metadata: withMembers(decoded.right.metadata, { resourceVersion: undefined }),
  })
}

export function patch(address: Address, name: string, body: JsonObject, toStatus: boolean): Reply {
  const before = address.store.find(address.type, address.namespace, name)
  if (!before) return notFound(address.type, name)
  const decoded = decode(address, objectAt(applyMergePatch(before, body)), name)
  if (isLeft(decoded)) return decoded
  return replace(
    address,
    decoded.right,
    before,
    toStatus,
    updating(address, body, decoded.right, before, toStatus),
  )
}

/** Stores the result of an apply. */
export function replaceWith(
  address: Address,
  merged: JsonObject,
  before: Manifest,
  toStatus: boolean,
  entries: readonly Entry[],
): Reply {
  const decoded = decode(address, merged, before.metadata.name)
  return isLeft(decoded) ? decoded : replace(address, decoded.right, before, toStatus, entries)
}

export const writerAt = ({ type, strategy, manager, store }: Address, toStatus: boolean): Writer => ({
  type,
  strategy,
  manager,
  toStatus,
  now: store.now(),
})

/** The managers after any write but an apply. Only a write to the object itself may set them. */
function updating(
  address: Address,
  body: JsonObject,
  given: Manifest,
  before: Manifest | undefined,
  toStatus: boolean,
): Managers {
  const writer = writerAt(address, toStatus)
  const transfer: Transfer = (entries) =>
    afterUpdate(
      writer,
      entries,
      before && withoutManagers(before),
      writer.strategy.normalize?.(given) ?? given,
    )
  const { managedFields } = objectAt(body.metadata)
  const sent = managedFields && !toStatus ? decodeEntries(managedFields) : undefined
  return sent ? transfer(sent) : transfer
}

/** Stores an object, unless neither it nor its managers have changed. */
export function save(
  { store, type }: Address,
  object: Manifest,
  before: Manifest | undefined,
  managers: Managers,
): Manifest {
  if (typeof managers === 'function' && !before?.metadata.managedFields) {
    if (before && jsonEqual(object, before)) return before
    return deferManagers(store.put(type, object, before), before, managers)
  }
  const entries = typeof managers === 'function' ? managers(managersOf(before)) : managers
  const isSame = before && jsonEqual(withoutManagers(object), withoutManagers(before))
  if (isSame && isSameOwnership(entries, managersOf(before))) return before
  return recordManagers(store.put(type, withManagers(object, entries), before), entries)
}

/** Prunes, defaults and assigns. */
export function complete(
  { store, strategy }: Address,
  object: Manifest,
  before: Manifest | undefined,
): Manifest {
  const normal = (strategy.normalize?.(object, before) ?? object) as Manifest
  return strategy.assign?.(normal, before, store.version + 1, store) ?? normal
}

function replace(
  address: Address,
  sent: Manifest,
  before: Manifest,
  toStatus: boolean,
  managers: Managers,
): Reply {
  const { store, type, strategy } = address
  const [old, { name, resourceVersion }] = [before.metadata, sent.metadata]
  if (resourceVersion === undefined || resourceVersion === '0') {
    const problem = invalidValue('metadata.resourceVersion', 0, 'must be specified for an update')
    if (strategy.needsVersion) return invalid(type, name, [problem], type.plural)
  } else if (resourceVersion !== old.resourceVersion) return conflict(type, name, MODIFIED)

  const mutated = toStatus ? right(sent) : mutate(address, sent, before)
  if (isLeft(mutated)) return mutated
  const given = mutated.right
  const wanted = toStatus && !strategy.builtIn ? old : given.metadata
  const metadata = withMembers(wanted, {
    uid: wanted.uid ?? old.uid,
    resourceVersion: old.resourceVersion,
    generation: old.generation,
    creationTimestamp: old.creationTimestamp,
    deletionTimestamp: old.deletionTimestamp ?? wanted.deletionTimestamp,
    deletionGracePeriodSeconds: wanted.deletionGracePeriodSeconds ?? old.deletionGracePeriodSeconds,
    // Alone among the built-in kinds, a Deployment keeps its labels when its status is written.
    labels: toStatus && type.kind === 'Deployment' ? old.labels : wanted.labels,
  })
  const status = type.statusSubresource && !toStatus ? before.status : given.status
  let object = complete(address, withMembers(toStatus ? before : given, { metadata, status }), before)
  if (!toStatus && strategy.stepsGeneration?.(object, before)) {
    object = { ...object, metadata: { ...object.metadata, generation: (old.generation ?? 0) + 1 } }
  }

  const problems = problemsOf(address, object, before)
  if (problems.length > 0) return invalid(type, name, problems)
  const objection = strategy.forbids?.(object, before, store)
  if (objection) return forbidden(type, name, objection)
  const denied = toStatus ? undefined : denial(address, 'UPDATE', object, before)
  if (denied) return denied
  if (old.deletionTimestamp && !isHeld(object)) {
    store.remove(type, before)
    return right(deepFreeze(object))
  }
  return right(save(address, object, before, managers))
}

function decode({ type, strategy, namespace }: Address, body: JsonObject, name?: string): Reply {
  // A custom resource has to say what it is.
  const implied = strategy.builtIn ? type : undefined
  const { apiVersion = implied?.apiVersion, kind = implied?.kind } = body
  if (apiVersion !== type.apiVersion || kind !== type.kind) {
    return badRequest(`the object provided is not a ${type.kind} of ${type.apiVersion}`)
  }
  const metadata = normalizeMetadata(body.metadata)
  if (typeof metadata === 'string')
    return badRequest(`cannot unmarshal metadata.${metadata}: it has the wrong type`)
  if (namespace && metadata.namespace && metadata.namespace !== namespace) {
    return badRequest('the namespace of the provided object does not match the namespace sent on the request')
  }
  if (name !== undefined && metadata.name !== name) {
    return badRequest(
      `the name of the object (${metadata.name}) does not match the name on the URL (${name})`,
    )
  }
  const placed = metadata.namespace === namespace ? metadata : withMembers(metadata, { namespace })
  return right({ ...body, apiVersion, kind, metadata: placed })
}

function problemsOf({ strategy, warn }: Address, object: Manifest, before: Manifest | undefined): string[] {
  const problems = metadataProblems(object.metadata, before?.metadata, strategy)
  return strategy.validate ? problems.concat(strategy.validate(object, before, warn)) : problems
}

/** A namespace waits for its controller to empty it. */
export const isHeld = (object: Manifest): boolean =>
  object.metadata.finalizers !== undefined || isNamespace(object)

const generatedName = ({ generateName }: ManifestMetadata, serial: number): string =>
  typeof generateName === 'string' ? generateName.slice(0, 58) + serial.toString(36).padStart(5, '0') : ''
