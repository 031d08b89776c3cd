import type { Either } from 'fp-ts/lib/Either.js'
import { InputError } from '../../engine/errors.js'
import type { ApiError, ApiRequest, ApiServer } from '../../engine/ports/api-server.js'
import type { ClusterCredentials } from '../credentials/cluster-credentials.js'
import { CredentialCache } from '../credentials/cache.js'
import { credentialProvider } from '../credentials/provider.js'
import { endpointOf } from './endpoint.js'
import { withExactIntegers } from './exact-writes.js'
import { Lists } from './lists.js'
import { Transport, type Call } from './transport.js'
import { Watches } from './watch.js'

export interface ConnectOptions {
  /** The deadline of one attempt, from when it gets a socket, and of a credential plugin. Default: 30. */
  readonly requestTimeoutSeconds?: number
  /** The longest that a watch lasts; each is up to a sixth shorter. Default: 10 on HTTP/1.1, and 30 to 300 on HTTP/2. */
  readonly watchTimeoutSeconds?: number
  /** Lets the cache's lists come as watches, where the server can do that. */
  readonly streamingLists?: boolean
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

/** A cluster over HTTP. It opens no socket until it is used, and throws `InputError` if it could never work. */
export function connect(kubeConfig: ClusterCredentials, options: ConnectOptions = {}): Connection {
  const { requestTimeoutSeconds = 30, watchTimeoutSeconds, userAgent = 'purekube' } = options
  const { streamingLists, onResponse, onWarning } = options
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
    const callFor = (request: ApiRequest): Omit<Call, 'signal'> => ({
      timeoutSeconds: requestTimeoutSeconds,
      beforeSending: mayWrite && request.verb !== 'get' && request.verb !== 'list' ? checkLease : undefined,
      onWarning: (text) => onWarning?.(text, request),
    })
    const send = withExactIntegers({
      read: (request) => transport.requestText(request, { timeoutSeconds: requestTimeoutSeconds }),
      send: (request, body) => transport.request(request, callFor(request), body),
    })
    const lists = new Lists(transport)
    const watches = new Watches(transport, watchTimeoutSeconds)
    return {
      host,
      namespace,
      send(request, purpose) {
        if (request.verb !== 'list' || !request.onItem) return send(request, purpose)
        const { onItem } = request
        // A stream needs the permission to watch, which only the cache's own lists are sure to have.
        const streams = streamingLists && purpose === undefined && request.continue === undefined
        return () => lists[streams ? 'begin' : 'page'](request, onItem, callFor(request))
      },
      watch: (collection, version, sink) => watches.start(collection, version, sink),
      fork: (mayWrite) => open(new AbortController(), mayWrite),
      getText: (path, limits) =>
        transport.send({ method: 'GET', path }, { ...limits, signal: closing.signal }),
      close: () => closing.abort(),
    }
  }
  return open(loggedOut)
}
