import type { JsonObject, Manifest, PropagationPolicy } from '@purekube/core'
import type { TaskEither } from 'fp-ts/lib/TaskEither.js'
import type { Purpose } from './reports.js'

/** A resource type, and one namespace of it. Without a namespace: all of them, or a cluster-scoped type. */
export interface Collection {
  readonly apiVersion: string
  /** Those of the kind. The engine has chosen among them before a request reaches a port. */
  readonly fallbackVersions?: readonly string[]
  readonly plural: string
  readonly namespace?: string
  /** Narrows a list or a watch. To a watch, an object that enters is `ADDED`, and one that leaves is `DELETED`. */
  readonly labelSelector?: string
  /** The same by fields, such as `metadata.name=a`. */
  readonly fieldSelector?: string
  /** Only the metadata of each object is needed, in a list, a watch or a reply. A port may send more. */
  readonly metadataOnly?: boolean
}

export interface Preconditions {
  readonly uid?: string
  readonly resourceVersion?: string
}

/** The media type of a patch. */
export type PatchType = 'application/merge-patch+json' | 'application/apply-patch+yaml'

export type { PropagationPolicy }

/** Who writes when a request names no field manager. */
export const DEFAULT_FIELD_MANAGER = 'purekube'

interface Change {
  readonly fieldManager?: string
  readonly name: string
  readonly subresource?: 'status'
  readonly body: JsonObject
}

export type WriteRequest =
  | { readonly verb: 'create'; readonly body: JsonObject; readonly fieldManager?: string }
  | ({ readonly verb: 'update' } & Change)
  | ({ readonly verb: 'patch'; readonly patchType: PatchType; readonly force?: boolean } & Change)
  | {
      readonly verb: 'delete'
      readonly name: string
      readonly preconditions?: Preconditions
      readonly propagationPolicy?: PropagationPolicy
    }

export interface ListRequest {
  readonly verb: 'list'
  readonly limit?: number
  readonly continue?: string
  /** A port may pass items here as they arrive, even more than `limit`, and then leaves them out of its reply. */
  readonly onItem?: (item: Manifest) => void
}

/** Reads see the latest state. */
export type ReadRequest = { readonly verb: 'get'; readonly name: string } | ListRequest

export type ApiRequest = Collection & (ReadRequest | WriteRequest)

/** Every way for a request to fail. After `network`, a write may or may not have landed. */
export type ApiError =
  | { readonly type: 'status'; readonly code: number; readonly reason: string; readonly message: string }
  | { readonly type: 'network'; readonly message: string }

export type WatchEvent =
  | { readonly type: 'ADDED' | 'MODIFIED' | 'DELETED'; readonly object: Manifest }
  | {
      readonly type: 'BOOKMARK'
      readonly object: { readonly metadata: { readonly resourceVersion: string } }
    }

/** Neither method is called before `watch` returns, nor after the watch has ended or been stopped. */
export interface WatchSink {
  event(event: WatchEvent): void
  /** `null` is a clean close. An ERROR event in the stream ends the watch with its status. */
  end(error: ApiError | null): void
}

/** One cluster, as the engine sees it: HTTP in production, memory in the test kit. */
export interface ApiServer {
  /**
   * Gives the reply's body. It never rejects, and always settles within a deadline.
   * The engine's own requests, such as the cache's lists, have no purpose.
   */
  send(request: ApiRequest, purpose?: Purpose): TaskEither<ApiError, JsonObject>
  /** Follows the changes after a version, and returns the function that stops doing so. */
  watch(collection: Collection, resourceVersion: string, sink: WatchSink): () => void
}

/** API servers by name. A kind whose cluster is not among them lives in `main`. */
export interface Clusters {
  readonly main: ApiServer
  readonly [name: string]: ApiServer
}

export const serverOf = (clusters: Clusters, name = 'main'): ApiServer => clusters[name] ?? clusters.main

export const hasCode = (error: ApiError | null, ...codes: readonly number[]): boolean =>
  error?.type === 'status' && codes.includes(error.code)

/** Whether the cluster as a whole is in trouble, so that other requests would fare no better. */
export const isOutage = (error: ApiError): boolean =>
  error.type === 'network' || hasCode(error, 401, 429, 502, 503, 504)
