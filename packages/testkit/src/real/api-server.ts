import type { ConfigOptions, Runnables } from '@purekube/adapter'
import type { Json, JsonObject, Manifest } from '@purekube/core'
import type { KubeletOptions } from '../neighbours/node.js'
import type { AuditedRequest } from './audit-log.js'
import type { RawReply } from './rest-client.js'
import type { ListFilter, ObjectId, TypeId } from './object-client.js'

/** Settings of {@link startApiServer}. */
export interface ApiServerOptions {
  /** CustomResourceDefinitions to install. The default is none. */
  readonly crds?: readonly Manifest[]
  /** Also runs the garbage collector of kube-controller-manager. The default is `false`. */
  readonly garbageCollector?: boolean
  /** Controllers of kube-controller-manager to run, such as `namespace`. The garbage collector runs with any. */
  readonly controllers?: readonly string[]
  /**
   * Runs the controllers of Deployments, StatefulSets, Jobs, namespaces and claims, and a stand-in kubelet in this
   * process, which may be given options. The default is `false`.
   */
  readonly workloads?: boolean | KubeletOptions
  /** Calls the webhooks that are registered by `url`. A call to one behind a Service fails. The default is `false`. */
  readonly webhooks?: boolean
  /** Records requests for {@link RealApiServer.requests}. The default is `false`. */
  readonly audit?: boolean
  /** Further users, who have no rights until a role is bound to them. The default is none. */
  readonly users?: readonly string[]
  /** Admission plugins to enable besides the usual ones. The default is none. */
  readonly admissionPlugins?: readonly string[]
}

/**
 * A real kube-apiserver on loopback. Without the `webhooks` option, it calls nothing but its own etcd.
 * The methods act as the user `admin`, and throw what the server refuses. Patches are JSON merge patches.
 */
export interface RealApiServer {
  /** `https://127.0.0.1:PORT`. */
  readonly url: string
  /** The path of a kubeconfig for `admin`. */
  readonly kubeconfig: string
  /** The path of a kubeconfig for one of the `users` option, or for `controller`, who may do anything. */
  kubeconfigFor(user: string): string
  /** Creates or updates CustomResourceDefinitions, and waits until they are served. */
  installCrds(crds: readonly Manifest[]): Promise<void>
  /**
   * Creates objects, given in any order, with their namespaces and status, and gives them as stored.
   * Wherever a value equals the uid of one of the manifests, it becomes that object's real uid.
   * An object with a `deletionTimestamp` is deleted afterwards, so that its finalizers hold it.
   * A Service gets new cluster IPs.
   */
  load(manifests: readonly Manifest[]): Promise<Manifest[]>
  /** One object, or `null` when it is absent. */
  get(reference: ObjectId): Promise<Manifest | null>
  /** The objects of a kind. */
  list(type: TypeId, options?: ListFilter): Promise<Manifest[]>
  /** Creates one object as it is. */
  create(manifest: Manifest): Promise<Manifest>
  /** Patches an object. */
  patch(reference: ObjectId, patch: JsonObject): Promise<Manifest>
  /** Sends a patch such as `{ status: { ready: true } }` to the status subresource, or without one to the object. */
  patchStatus(reference: ObjectId, patch: JsonObject): Promise<Manifest>
  /** Asks for an object's deletion, unless it is gone already. */
  delete(reference: ObjectId): Promise<void>
  /** Sends any request, and gives the reply whatever its status code. */
  request(method: string, path: string, body?: Json): Promise<RawReply>
  /**
   * Passes each object of a kind that is created or updated through a function, which refuses it by throwing.
   * It needs the `webhooks` option. It resolves once the webhook is in effect, to a function that removes it.
   */
  serveMutatingWebhook(
    type: TypeId,
    mutate: (object: Manifest) => Manifest | Promise<Manifest>,
  ): Promise<() => Promise<void>>
  /**
   * Serves the admission and conversion of controllers from this process until the server stops, and resolves once
   * they are in effect. It installs the CRD of each converted kind, and those that are missing. It needs the
   * `webhooks` option. Give `run` the option `webhooks: false`.
   */
  serveWebhooks(controllers: Runnables, options?: ConfigOptions): Promise<void>
  /** Every request so far, oldest first. It needs the `audit` option. */
  requests(): Promise<AuditedRequest[]>
  /** Kills kube-apiserver, and starts it with the same address and data after `downtimeSeconds` (default 0). */
  restart(options?: { readonly downtimeSeconds?: number }): Promise<void>
  /** Ends the processes and removes the files. That also happens when this process ends. */
  stop(): Promise<void>
}
