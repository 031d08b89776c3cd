import type { JsonObject, Manifest, Scope } from '@purekube/core'

export interface TypeInfo {
  readonly apiVersion: string
  readonly kind: string
  readonly plural: string
  readonly scope: Scope
  readonly statusSubresource: boolean
}

/** What differs from kind to kind when an object is written. `before` is absent on creation. */
export interface Strategy {
  /** Built-in kinds are stricter about finalizers, and let a status write change metadata. */
  readonly builtIn: boolean
  /** The schema in a custom kind's CRD. */
  readonly schema?: JsonObject
  /** Prunes and defaults everything but the metadata. */
  readonly normalize?: (object: JsonObject, before?: JsonObject) => JsonObject
  /** Takes the place of `normalize` after an apply. */
  readonly normalizeApplied?: Strategy['normalize']
  /** Fills in what the server assigns to a normalized object. No two writes have the same `serial`. */
  readonly assign?: (object: Manifest, before: Manifest | undefined, serial: number) => Manifest
  readonly validate?: (object: Manifest, before?: Manifest) => string[]
  /** Whether a change steps the generation. Absent where the kind has none. */
  readonly stepsGeneration?: (object: Manifest, before: Manifest) => boolean
  /** The default is a DNS subdomain. */
  readonly names?: 'label' | 'service' | 'pathSegment'
  /** An update without a resourceVersion is refused. */
  readonly needsVersion?: boolean
  /** An update of an absent object creates it. */
  readonly createsOnUpdate?: boolean
  /** A deletion is answered with the object, not with a Status. */
  readonly returnsDeleted?: boolean
}

export interface Resource {
  readonly type: TypeInfo
  readonly strategy: Strategy
}
