import type { JsonObject, Manifest } from '@purekube/core'
import { invalidValue, required } from '../errors.js'
import { listAt, objectAt, objectsAt, textAt, withMembers } from '../json.js'
import type { Objects } from '../resource.js'
import type { Store } from '../store.js'
import { modelled } from './modelled.js'
import { sizeOf } from './quantity.js'
import { differBeyond, selectorProblems, when } from './rules.js'

const PROTECTION = 'kubernetes.io/pvc-protection'
const CLASSES = { apiVersion: 'storage.k8s.io/v1', plural: 'storageclasses' }
const CLAIMS = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  plural: 'persistentvolumeclaims',
  scope: 'Namespaced',
  statusSubresource: true,
} as const

const requestsOf = (spec: JsonObject): JsonObject => objectAt(objectAt(spec.resources).requests)
const storageOf = ({ spec }: Manifest): bigint => sizeOf(requestsOf(objectAt(spec)).storage)

export function claimSpecProblems(path: string, spec: JsonObject): string[] {
  const [{ storage }, at] = [requestsOf(spec), `${path}.resources[storage]`]
  return [
    ...when(
      listAt(spec.accessModes).length === 0,
      `${required(`${path}.accessModes`)}: at least 1 access mode is required`,
    ),
    ...when(
      sizeOf(storage) <= 0n,
      storage ? invalidValue(at, storage, 'must be greater than zero') : required(at),
    ),
    ...selectorProblems(`${path}.selector`, spec.selector),
  ]
}

const isDefaultClass = ({ metadata }: Manifest): boolean =>
  metadata.annotations?.['storageclass.kubernetes.io/is-default-class'] === 'true'

/** For each cluster, the uids of the claims that it has protected itself. */
const admitted = new WeakMap<Objects, Set<string | undefined>>()

/** What the admission plugins DefaultStorageClass and StorageObjectInUseProtection add. */
function assign(claim: Manifest, before: Manifest | undefined, _serial: number, store: Objects): Manifest {
  if (before) return claim
  admitted.set(store, (admitted.get(store) ?? new Set()).add(claim.metadata.uid))
  const spec = objectAt(claim.spec)
  const storageClassName = spec.storageClassName ?? store.all(CLASSES).find(isDefaultClass)?.metadata.name
  const finalizers = [...new Set([...(claim.metadata.finalizers ?? []), PROTECTION])]
  return {
    ...claim,
    metadata: { ...claim.metadata, finalizers },
    spec: withMembers(spec, { storageClassName }),
  }
}

function changeProblems(claim: Manifest, before: Manifest): string[] {
  const [spec, old] = [objectAt(claim.spec), objectAt(before.spec)]
  const { phase, capacity } = objectAt(before.status)
  const isBound = phase === 'Bound'
  const mutable = [
    ...['volumeName', 'storageClassName'].filter((field) => old[field] === undefined),
    ...(isBound ? ['volumeAttributesClassName'] : []),
  ]
  const fixed = (one: JsonObject): JsonObject =>
    isBound
      ? { ...one, resources: { ...objectAt(one.resources), requests: { ...requestsOf(one), storage: 0 } } }
      : one
  // A request may be lowered again, to recover from an expansion that failed.
  const shrinks =
    storageOf(claim) < storageOf(before) && storageOf(claim) <= sizeOf(objectAt(capacity).storage)
  return [
    ...when(
      differBeyond(mutable, fixed(spec), fixed(old)),
      'spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims',
    ),
    ...when(
      shrinks,
      'spec.resources.requests.storage: Forbidden: field can not be less than status.capacity',
    ),
  ]
}

/** The admission plugin PersistentVolumeClaimResize. */
function forbids(claim: Manifest, before: Manifest, store: Objects): string | undefined {
  if (storageOf(claim) <= storageOf(before)) return undefined
  const storageClass = store.find(CLASSES, undefined, textAt(objectAt(before.spec).storageClassName))
  if (storageClass?.allowVolumeExpansion === true) return undefined
  return 'only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize'
}

export const claim = modelled('v1', 'PersistentVolumeClaim', {
  returnsDeleted: true,
  assign,
  problems: ({ spec }) => claimSpecProblems('spec', objectAt(spec)),
  changeProblems,
  forbids,
})

function isReleasable(store: Store, { metadata }: Manifest): boolean {
  if (!metadata.deletionTimestamp || !metadata.finalizers?.includes(PROTECTION)) return false
  return !store
    .all({ apiVersion: 'v1', plural: 'pods', namespace: metadata.namespace })
    .map(({ spec }) => objectAt(spec))
    .flatMap(({ nodeName, volumes }) => (nodeName ? objectsAt(volumes) : []))
    .some(({ persistentVolumeClaim }) => objectAt(persistentVolumeClaim).claimName === metadata.name)
}

/**
 * Lets one deleted claim go that no scheduled Pod uses, as the protection controller does, if there is one.
 * Unless `finishesAll`, a finalizer that came with the world is like any other.
 */
export function releaseClaim(store: Store, finishesAll: boolean): boolean {
  const isOurs = ({ metadata }: Manifest): boolean =>
    finishesAll || admitted.get(store)?.has(metadata.uid) === true
  const before = store.all(CLAIMS).find((one) => isOurs(one) && isReleasable(store, one))
  if (!before) return false
  const finalizers = before.metadata.finalizers?.filter((name) => name !== PROTECTION) ?? []
  if (finalizers.length === 0) store.remove(CLAIMS, before)
  else store.put(CLAIMS, { ...before, metadata: { ...before.metadata, finalizers } }, before)
  return true
}
