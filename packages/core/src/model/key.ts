/** What one reconcile is about: the object of this name, or the controller itself for a singleton. */
export interface Key {
  /** Empty for a cluster-scoped object and for a singleton. */
  readonly namespace: string
  /** The object's name. */
  readonly name: string
}

/** Names an object of a known kind. A {@link Key} or an object's `metadata` will do. */
export interface ObjectName {
  /** Required for a namespaced kind, and ignored for any other. */
  readonly namespace?: string
  /** The object's name. */
  readonly name: string
}

/** `namespace/name`, or the name alone. */
export const formatKey = ({ namespace, name }: ObjectName): string =>
  namespace ? `${namespace}/${name}` : name

export function parseKey(text: string): Key {
  const slash = text.indexOf('/')
  return { namespace: text.slice(0, Math.max(slash, 0)), name: text.slice(slash + 1) }
}
