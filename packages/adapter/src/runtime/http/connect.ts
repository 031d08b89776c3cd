import type { Either } from 'fp-ts/lib/Either.js'
import { InputError } from '../../engine/errors.js'
import type { ApiError, ApiRequest, ApiServer } from '../../engine/ports/api-server.js'
import type { ClusterCredentials } from '../credentials/cluster-credentials.js'
import { CredentialCache } from '../credentials/cache.js'
import { credentialProvider } from '../credentials/provider.js'
import { endpointOf } from './endpoint.js'
import { withExactIntegers } from './exact-writes.js'
import { Transport } from './transport.js'
import { watch } from './watch.js'

export interface ConnectOptions {
  /** The deadline of one attempt, from when it gets a socket, and of a credential plugin. Default: 30. */
  readonly requestTimeoutSeconds?: number
  /** The longest that a watch lasts; each is up to a sixth shorter. Default: 30. */
  readonly watchTimeoutSeconds?: number
  /** Called for every attempt. The code is `<error>` where no reply came, as in client-go's metrics. */
  readonly onResponse?: (response: { method: string; code: string; host: string }) => void
  /** Called for each of the server's warnings about a request, however often it comes. */
  readonly onWarning?: (text: string, request: ApiRequest) => void
  /** Default: `purekube`. */
  readonly userAgent?: string
}

export interface Connection extends ApiServer {
  /** The server's host and port. */
  readonly host: string
  /** The namespace of the kubeconfig's context. */
  readonly namespace: string | undefined
  /**
   * A connection with its own sockets, which shares this one's login, and so must be closed first.
   * It asks `mayWrite` just before each attempt of a write, when all waiting is over.
   */
  fork(mayWrite: () => boolean): Connection
  /** Reads a path that is no resource, such as an OpenAPI document. It never rejects. */
  getText(
    path: string,
    limits: { timeoutSeconds: number; maxMebibytes: number },
  ): Promise<Either<ApiError, string>>
  /** Fails every request and watch, running or future, and leaves nothing that keeps the process alive. */
  close(): void
}

/** A cluster over HTTP/1.1. It opens no socket until it is used, and throws `InputError` if it could never work. */
export function connect(kubeConfig: ClusterCredentials, options: ConnectOptions = {}): Connection {
  const { requestTimeoutSeconds = 30, watchTimeoutSeconds = 30, userAgent = 'purekube' } = options
  const { onResponse, onWarning } = options
  const context = kubeConfig.getCurrentContext()
  const cluster = kubeConfig.getCurrentCluster()
  const lacking = context ? `cluster for context "${context}"` : 'current context'
  if (!cluster) throw new InputError(`the kubeconfig has no ${lacking}`)
  const endpoint = endpointOf(cluster)
  const { host } = endpoint.origin
  const loggedOut = new AbortController()
  const provider = credentialProvider(kubeConfig, cluster, endpoint.origin, requestTimeoutSeconds)
  const headers = { accept: 'application/json', 'user-agent': userAgent }
  const credentials = new CredentialCache(provider, cluster, headers, loggedOut.signal)
  const namespace = kubeConfig.getContextObject(context)?.namespace?.trim() || undefined

  function open(closing: AbortController, mayWrite?: () => boolean): Connection {
    const transport = new Transport(endpoint, credentials, closing.signal, (method, code) =>
      onResponse?.({ method, code: String(code ?? '<error>'), host }),
    )
    const checkLease = (): void => {
      if (!mayWrite?.()) throw new Error('not sent, since this process does not hold the lease')
    }
    return {
      host,
      namespace,
      send: withExactIntegers({
        read: (request) => transport.requestText(request, { timeoutSeconds: requestTimeoutSeconds }),
        send: (request, body) =>
          transport.request(
            request,
            {
              timeoutSeconds: requestTimeoutSeconds,
              beforeSending:
                mayWrite && request.verb !== 'get' && request.verb !== 'list' ? checkLease : undefined,
              onWarning: (text) => onWarning?.(text, request),
            },
            body,
          ),
      }),
      watch: (collection, version, sink) => watch(transport, watchTimeoutSeconds, collection, version, sink),
      fork: (mayWrite) => open(new AbortController(), mayWrite),
      getText: (path, limits) =>
        transport.send({ method: 'GET', path }, { ...limits, signal: closing.signal }),
      close: () => closing.abort(),
    }
  }
  return open(loggedOut)
}
