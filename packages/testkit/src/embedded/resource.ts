import type { Collection } from '@purekube/adapter/internal/ports'
import type { JsonObject, Manifest, Scope } from '@purekube/core'

export interface TypeInfo {
  readonly apiVersion: string
  readonly kind: string
  readonly plural: string
  readonly scope: Scope
  readonly statusSubresource: boolean
}

/** The other objects, which admission may consult. */
export interface Objects {
  find(collection: Collection, namespace: string | undefined, name: string): Manifest | undefined
  all(collection: Collection): Manifest[]
}

/** Hears of what the embedded cluster cannot do as a real one would. */
export type Warn = (message: string) => void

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
  readonly assign?: (
    object: Manifest,
    before: Manifest | undefined,
    serial: number,
    objects: Objects,
  ) => Manifest
  /** The values of a body that have the wrong type. */
  readonly undecodable?: (body: JsonObject) => string[]
  readonly validate?: (object: Manifest, before?: Manifest, warn?: Warn) => string[]
  /** Why admission refuses an update that is valid. */
  readonly forbids?: (object: Manifest, before: Manifest, objects: Objects) => string | undefined
  /** Takes this one's place for a scenario's own writes, whose objects may be mere sketches. */
  readonly forScenario?: Strategy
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
  /** The `selectableFields` of its CRD, if that is at hand. */
  readonly selectable?: readonly string[]
}
