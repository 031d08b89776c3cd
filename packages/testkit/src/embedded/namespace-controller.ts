import { NAMESPACES } from './namespaces.js'
import type { Registry } from './registry.js'
import { remove } from './remove.js'
import type { Store } from './store.js'

/** Deletes one object of a terminating namespace, or the namespace once it is empty. Says whether it did. */
export function emptyNamespace(store: Store, registry: Registry): boolean {
  for (const terminating of store.all(NAMESPACES).filter(({ metadata }) => metadata.deletionTimestamp)) {
    const { name: namespace, finalizers } = terminating.metadata
    const contents = store.everything().filter(({ metadata }) => metadata.namespace === namespace)
    const next = contents.find(({ metadata }) => !metadata.deletionTimestamp)
    if (next) {
      const address = { ...registry.guess(next), store, namespace, manager: 'kube-controller-manager' }
      remove(address, next.metadata.name, { propagationPolicy: 'Background' })
      return true
    }
    if (contents.length === 0 && !finalizers) {
      store.remove(NAMESPACES, terminating)
      return true
    }
  }
  return false
}
