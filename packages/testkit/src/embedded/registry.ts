import type { Collection } from '@purekube/adapter/internal/ports'
import { apiGroup, type Manifest } from '@purekube/core'
import { BUILT_IN } from './built-in/kinds.js'
import { resourcesOf, SCHEMALESS } from './custom/crd.js'
import { type Resource, type TypeInfo } from './resource.js'

class Index {
  readonly byKind = new Map<string, Resource>()
  readonly byPlural = new Map<string, Resource>()

  add(resource: Resource): void {
    const { apiVersion, kind, plural } = resource.type
    this.byKind.set(`${apiVersion}/${kind}`, resource)
    this.byPlural.set(`${apiVersion}/${plural}`, resource)
  }
}

const builtIn = new Index()
for (const resource of BUILT_IN) builtIn.add(resource)

/** The kinds that one cluster serves. A CRD wins over a built-in kind, and that over a declared type. */
export class Registry {
  private readonly own = new Index()

  /** Grows whenever a kind becomes known. */
  get size(): number {
    return this.own.byKind.size
  }

  declare(type: TypeInfo): Resource {
    const known = this.ofKind(type.apiVersion, type.kind)
    if (known && known.strategy !== SCHEMALESS) return known
    // Of two declarations of one kind, only the one that writes status may know of the subresource.
    const statusSubresource = type.statusSubresource || (known?.type.statusSubresource ?? false)
    const resource = { type: { ...type, statusSubresource }, strategy: SCHEMALESS }
    this.own.add(resource)
    return resource
  }

  /** Serves the kind that an object defines, if it is a CRD. */
  learnFrom(object: Manifest): void {
    if (object.kind === 'CustomResourceDefinition')
      for (const resource of resourcesOf(object)) this.own.add(resource)
  }

  /** The resource of an object, made up if need be. */
  guess({ apiVersion, kind, metadata }: Manifest): Resource {
    const scope = metadata.namespace ? 'Namespaced' : 'Cluster'
    return (
      this.ofKind(apiVersion, kind) ??
      this.declare({ apiVersion, kind, plural: pluralOf(kind), scope, statusSubresource: false })
    )
  }

  ofKind(apiVersion: string, kind: string): Resource | undefined {
    const id = `${apiVersion}/${kind}`
    return this.own.byKind.get(id) ?? builtIn.byKind.get(id)
  }

  ofCollection({ apiVersion, plural }: Collection): Resource | undefined {
    const id = `${apiVersion}/${plural}`
    return this.own.byPlural.get(id) ?? builtIn.byPlural.get(id)
  }

  /** The type, and the other versions of its kind. */
  versionsOf(type: TypeInfo): TypeInfo[] {
    const isSibling = (other: TypeInfo): boolean =>
      other !== type && other.kind === type.kind && apiGroup(other.apiVersion) === apiGroup(type.apiVersion)
    return [type, ...[...this.own.byKind.values()].map((resource) => resource.type).filter(isSibling)]
  }
}

const pluralOf = (kind: string): string =>
  `${kind
    .toLowerCase()
    .replace(/(?<=[^aeiou])y$/, 'ie')
    .replace(/(s|x|z|ch|sh)$/, '$1e')}s`
