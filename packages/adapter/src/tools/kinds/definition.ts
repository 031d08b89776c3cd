import type { Kind } from '@purekube/core'
import type { Schema } from '@purekube/core/internal/schemas'

/** A schema in which each object with fields is a reference to a {@link Definition}. */
export interface Node extends Omit<Schema, 'properties' | 'additionalProperties' | 'items'> {
  readonly $ref?: Reference
  readonly properties?: Readonly<Record<string, Node>>
  readonly additionalProperties?: Node
  readonly items?: Node
}

/** Any JSON. */
export const ANY: Node = { 'x-kubernetes-preserve-unknown-fields': true }

export interface Reference {
  /** An identifier that starts with a capital. */
  readonly name: string
  /** The API group's module. The kinds of CRDs are all in one, which has no name. */
  readonly module?: string
}

/** One named type of the generated code. */
export interface Definition extends Reference {
  readonly schema: Node
  /** Set if the type is that of a kind. */
  readonly names?: Pick<Kind, 'apiVersion' | 'kind' | 'plural' | 'scope'>
}

/** `v1beta1` gives `V1beta1`, and `cert-manager` gives `CertManager`. Only ASCII letters and digits are left. */
export const pascalCase = (text: string): string =>
  text
    .split(/[^A-Za-z0-9]+/)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('')
