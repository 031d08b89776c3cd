import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent'
import http from 'node:http'
import https from 'node:https'
import type { ConnectionOptions } from 'node:tls'
import type { Endpoint } from './endpoint.js'

export const POOL_SIZE = 64

// A socket can die in silence. This plus a request's deadline is the longest that one can hold up a write.
const IDLE_MILLISECONDS = 10_000

function createAgent({ secure, proxy }: Endpoint, options: https.AgentOptions): http.Agent {
  if (proxy === undefined) return secure ? new https.Agent(options) : new http.Agent(options)
  return secure ? new HttpsProxyAgent({ ...options, proxy }) : new HttpProxyAgent({ ...options, proxy })
}

/** The sockets that were opened with one set of TLS material. */
export class Pool {
  readonly requests: http.Agent
  /** Keeps no socket, so a watch never inherits a dead one. */
  readonly watches: http.Agent

  constructor(
    endpoint: Endpoint,
    readonly tls: ConnectionOptions,
  ) {
    const options = { ...tls, timeout: IDLE_MILLISECONDS, noDelay: true }
    this.requests = createAgent(endpoint, { ...options, keepAlive: true, maxFreeSockets: POOL_SIZE })
    // All its sockets go to one place. Node would work their name out anew, certificates and all, for each request.
    Object.assign(this.requests, { getName: () => 'pool' })
    this.watches = createAgent(endpoint, { ...options, keepAlive: false })
  }

  /** Busy sockets stay: each either proves itself with a reply or meets its own deadline. */
  discardIdle(): void {
    for (const socket of Object.values(this.requests.freeSockets).flat()) socket?.destroy()
  }

  /** Lets running requests finish, and keeps none of their sockets. */
  retire(): void {
    this.requests.maxFreeSockets = 0
    this.discardIdle()
  }
}

/** Admits so many at a time, and the rest in order of arrival. */
export class Turnstile {
  private readonly waiting = new Set<() => void>()

  constructor(private free: number) {}

  /** Gives a promise only if there is a wait. */
  enter(): Promise<void> | undefined {
    if (this.free === 0) return new Promise((resolve) => this.waiting.add(resolve))
    this.free--
    return undefined
  }

  leave(): void {
    const [next] = this.waiting
    if (next === undefined) this.free++
    else {
      this.waiting.delete(next)
      next()
    }
  }
}
