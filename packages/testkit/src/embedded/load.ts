import { InputError } from '@purekube/adapter'
import type { Manifest } from '@purekube/core'
import { received, withMembers } from './json.js'
import { decodeEntries } from './managed-fields/entries.js'
import { recordManagers, withManagers } from './managed-fields/ledger.js'
import { normalizeMetadata } from './metadata.js'
import type { Registry } from './registry.js'
import type { Store } from './store.js'

/** Stores objects without validating them. One that exists is replaced. */
export function load(store: Store, registry: Registry, manifests: readonly Manifest[]): void {
  for (const manifest of manifests) {
    registry.learnFrom(manifest)
    if (manifest.metadata.uid) store.reserveUid(manifest.metadata.uid)
  }
  for (const manifest of manifests) loadOne(store, registry, received(manifest))
}

function loadOne(store: Store, registry: Registry, manifest: Manifest): void {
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
  const normal = (strategy.normalize?.({ ...manifest, metadata }) ?? { ...manifest, metadata }) as Manifest
  // As an update of itself, so that the server overrides nothing that was given.
  const object = strategy.assign?.(normal, normal, store.version + 1, store) ?? normal
  const entries = decodeEntries(manifest.metadata.managedFields) ?? []
  recordManagers(store.put(type, withManagers(object, entries), before), entries)
}
