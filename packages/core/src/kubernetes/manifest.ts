import type { Json, JsonObject } from '../json.js'

/** Names the object that another belongs to. The garbage collector follows these. */
export type OwnerReference = {
  readonly apiVersion: string
  readonly kind: string
  readonly name: string
  readonly uid: string
  readonly controller?: boolean
  readonly blockOwnerDeletion?: boolean
}

/** The metadata of a {@link Manifest}. Only the name is sure to be there. */
export type ManifestMetadata = {
  readonly name: string
  readonly namespace?: string
  readonly uid?: string
  readonly resourceVersion?: string
  readonly generation?: number
  readonly creationTimestamp?: string
  readonly deletionTimestamp?: string
  readonly labels?: Readonly<Record<string, string>>
  readonly annotations?: Readonly<Record<string, string>>
  readonly finalizers?: readonly string[]
  readonly ownerReferences?: readonly OwnerReference[]
  readonly [field: string]: Json | undefined
}

/** A whole Kubernetes object as plain JSON, as a file or the API server has it. */
export interface Manifest extends JsonObject {
  /** Such as `apps/v1`. */
  readonly apiVersion: string
  /** Such as `Deployment`. */
  readonly kind: string
  /** Its name, and whatever else is known of it. */
  readonly metadata: ManifestMetadata
}
