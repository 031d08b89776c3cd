import { InputError } from '@purekube/adapter'
import { formatKey, type Kind, type Manifest } from '@purekube/core'
import { isLeft } from 'fp-ts/lib/Either.js'
import { denial, mutate } from './admission.js'
import { received, withMembers } from './json.js'
import { decodeEntries } from './managed-fields/entries.js'
import { recordManagers, withManagers } from './managed-fields/ledger.js'
import { normalizeMetadata } from './metadata.js'
import type { Registry } from './registry.js'
import type { Store } from './store.js'
import type { Address, Reply } from './writes.js'

/** Has objects admitted as if they were being created. */
export interface Scrutiny {
  /** The kinds whose objects must also fit their CRD. */
  readonly validated: readonly Kind[]
  /** Hears of each object that an admission denies, which is then left out. Default: that is an error. */
  readonly onDenied?: (object: Manifest) => void
}

type Checks = Scrutiny & Pick<Address, 'warn' | 'admissions'>

/** Stores objects without validating them, unless asked to. One that exists is replaced. */
export function load(
  store: Store,
  registry: Registry,
  manifests: readonly Manifest[],
  checks?: Checks,
): void {
  for (const manifest of manifests) {
    registry.learnFrom(manifest)
    if (manifest.metadata.uid) store.reserveUid(manifest.metadata.uid)
  }
  for (const manifest of manifests) loadOne(store, registry, received(manifest), checks)
}

function loadOne(store: Store, registry: Registry, manifest: Manifest, checks: Checks | undefined): void {
  const given = normalizeMetadata(manifest.metadata)
  if (typeof given === 'string') {
    throw new InputError(`${manifest.kind} ${manifest.metadata.name}: metadata.${given} has the wrong type`)
  }
  const { type, strategy } = registry.guess(manifest)
  const namespace = type.scope === 'Namespaced' ? (given.namespace ?? 'default') : undefined

  let before = store.find(type, namespace, given.name)
  if (before && given.uid && given.uid !== before.metadata.uid) {
    store.remove(type, before)
    before = undefined
  }
  const metadata = withMembers(given, {
    namespace,
    uid: given.uid ?? before?.metadata.uid ?? store.newUid(),
    creationTimestamp: given.creationTimestamp ?? before?.metadata.creationTimestamp ?? store.timestamp(),
    generation: given.generation ?? (strategy.stepsGeneration && 1),
  })
  const address = { type, strategy, namespace, store, manager: 'someone', admissions: checks?.admissions }
  const subject = `${manifest.kind} ${formatKey(metadata)}`
  const refuse = (reply: Extract<Reply, { _tag: 'Left' }>): void => {
    const isDenied = 'code' in reply.left && reply.left.code === 422
    if (!isDenied || !checks?.onDenied) throw new InputError(`${subject}: ${reply.left.message}`)
    checks.onDenied(manifest)
  }
  const mutated = mutate(address, { ...manifest, metadata }, undefined)
  if (isLeft(mutated)) return refuse(mutated)
  const normal = (strategy.normalize?.(mutated.right) ?? mutated.right) as Manifest
  if (checks?.validated.some((kind) => kind.apiVersion === type.apiVersion && kind.kind === type.kind)) {
    const problems = strategy.validate?.(normal, undefined, checks.warn) ?? []
    if (problems.length > 0) throw new InputError(`${subject} is invalid: ${problems.join('; ')}`)
  }
  const denied = denial(address, 'CREATE', normal, undefined)
  if (denied && isLeft(denied)) return refuse(denied)
  // As an update of itself, so that the server overrides nothing that was given.
  const object = strategy.assign?.(normal, normal, store.version + 1, store) ?? normal
  const entries = decodeEntries(manifest.metadata.managedFields) ?? []
  recordManagers(store.put(type, withManagers(object, entries), before), entries)
}
