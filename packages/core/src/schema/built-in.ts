import { KINDS } from './kinds.generated.js'
import type { Kind } from '../model/kind.js'
import { schemaOf } from './from-schema.js'
import type { Schema } from './schema.js'

export interface BuiltInKind extends Pick<Kind, 'apiVersion' | 'kind' | 'plural' | 'scope'> {
  readonly hasStatusSubresource: boolean
  /** The whole object, with its `apiVersion`, `kind` and `metadata`. */
  readonly schema: Schema
}

export const builtInKinds: readonly BuiltInKind[] = KINDS.map(([source, hasStatusSubresource]) => ({
  apiVersion: source.apiVersion,
  kind: source.kind,
  plural: source.plural,
  scope: source.scope,
  hasStatusSubresource,
  get schema(): Schema {
    return schemaOf(source) ?? {}
  },
}))

export const builtInKind = (apiVersion: string, kind: string): BuiltInKind | undefined =>
  builtInKinds.find((one) => one.apiVersion === apiVersion && one.kind === kind)
