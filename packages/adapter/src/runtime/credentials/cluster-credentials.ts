/**
 * Where a cluster is and who to be in it. A `KubeConfig` from @kubernetes/client-node 1.x or 2.x fits as it is,
 * and so does what `loadKubeConfig` returns. The current context is read once, at the start, and never changed.
 */
export interface ClusterCredentials {
  /** The name of the context in use. */
  getCurrentContext(): string
  /** The context of that name, if there is one. */
  getContextObject(name: string): {
    /** The context's default namespace. */
    readonly namespace?: string
  } | null
  /** The current context's cluster. */
  getCurrentCluster(): KubeConfigCluster | null
  /** The current context's user. `null` is anonymous. */
  getCurrentUser(): KubeConfigUser | null
  /** Adds headers or a client certificate. Asked only for a user with no token, password or exec plugin. */
  applyToHTTPSOptions?(options: object): Promise<void>
}

/** A cluster of a kubeconfig, under client-node's names. */
export interface KubeConfigCluster {
  /** The API server's URL, which may have a path. */
  readonly server: string
  /** The path of the certificate authority's PEM file. Default: Node's own authorities. */
  readonly caFile?: string
  /** The same PEM, in base64. */
  readonly caData?: string
  /** Accepts any server certificate. Default: `false`. */
  readonly skipTLSVerify?: boolean
  /** The name that the server's certificate must bear. Default: the host of `server`. */
  readonly tlsServerName?: string
  /** An `http://` or `https://` proxy to tunnel through. Default: what `HTTPS_PROXY` and `NO_PROXY` say. */
  readonly proxyUrl?: string
  /** Given to an exec plugin: the extension `client.authentication.k8s.io/exec`. */
  readonly execConfig?: unknown
}

/** A user of a kubeconfig, under client-node's names. Files are read again every few seconds, and after a 401. */
export interface KubeConfigUser {
  /** A bearer token. */
  readonly token?: string
  /** The path of a bearer token. It wins over `token`. */
  readonly tokenFile?: string
  /** The name for basic authentication. */
  readonly username?: string
  /** The password for basic authentication. */
  readonly password?: string
  /** The path of the client certificate's PEM file. */
  readonly certFile?: string
  /** The same PEM, in base64. */
  readonly certData?: string
  /** The path of the client key's PEM file. */
  readonly keyFile?: string
  /** The same PEM, in base64. */
  readonly keyData?: string
  /** The kubeconfig's `exec` entry: a plugin that prints credentials. */
  readonly exec?: unknown
  /** The kubeconfig's `auth-provider` entry. */
  readonly authProvider?: unknown
  /** The user to impersonate: `as`. */
  readonly impersonateUser?: string
  /** That user's uid: `as-uid`. */
  readonly impersonateUid?: string
  /** That user's groups: `as-groups`. */
  readonly impersonateGroups?: readonly string[]
  /** That user's further attributes: `as-user-extra`. */
  readonly impersonateExtra?: Readonly<Record<string, readonly string[]>>
}
