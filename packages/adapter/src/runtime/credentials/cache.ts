import { jsonEqual } from '@purekube/core'
import { isIP } from 'node:net'
import { checkServerIdentity, type ConnectionOptions } from 'node:tls'
import type { KubeConfigCluster } from './cluster-credentials.js'
import {
  type Certificates,
  type CredentialProvider,
  type Credentials,
  type Headers,
  secureContextOf,
} from './credentials.js'

/** The whole, and `tls`, stay the same object for as long as they are unchanged. */
export interface CachedCredentials extends Credentials {
  readonly tls: ConnectionOptions
}

const KEEP_MILLISECONDS = 10_000
// So that a broken plugin is not started once for every request.
const KEEP_FAILURE_MILLISECONDS = 1_000

function tlsOptions(
  { skipTLSVerify, tlsServerName }: KubeConfigCluster,
  certificates: Certificates,
): ConnectionOptions {
  // Given as PEM instead, the certificates would be copied into the pool's key on every request.
  const options: ConnectionOptions = { secureContext: secureContextOf(certificates) }
  if (skipTLSVerify) options.rejectUnauthorized = false
  if (!tlsServerName) return options
  if (!isIP(tlsServerName)) return { ...options, servername: tlsServerName }
  // An address may not be sent as a server name.
  return { ...options, checkServerIdentity: (_host, peer) => checkServerIdentity(tlsServerName, peer) }
}

/** Shares one lookup of credentials among all requests, and keeps its result for a few seconds. */
export class CredentialCache {
  private lookup: Promise<CachedCredentials> | undefined
  /** Infinite while a lookup runs. */
  private expiresAt = 0
  private last: CachedCredentials | undefined
  private rejected = false

  constructor(
    private readonly provider: CredentialProvider,
    private readonly cluster: KubeConfigCluster,
    private readonly commonHeaders: Headers,
    private readonly closed: AbortSignal,
  ) {}

  get(): Promise<CachedCredentials> {
    this.closed.throwIfAborted()
    if (this.lookup === undefined || performance.now() >= this.expiresAt) this.lookup = this.refresh()
    return this.lookup
  }

  /** Takes note of a 401. One that answers older credentials says nothing about the present ones. */
  reject(credentials: CachedCredentials): void {
    if (credentials !== this.last || this.rejected || this.expiresAt === Infinity) return
    this.rejected = true
    this.expiresAt = 0
  }

  private async refresh(): Promise<CachedCredentials> {
    this.expiresAt = Infinity
    try {
      this.last = this.prepare(await this.provider(this.closed, this.rejected))
      this.rejected = false
      this.expiresAt = performance.now() + KEEP_MILLISECONDS
      return this.last
    } catch (error) {
      this.expiresAt = performance.now() + KEEP_FAILURE_MILLISECONDS
      throw error
    }
  }

  private prepare({ headers: own, certificates }: Credentials): CachedCredentials {
    const headers = { ...this.commonHeaders, ...own }
    const { last } = this
    if (last === undefined || !jsonEqual(last.certificates, certificates))
      return { headers, certificates, tls: tlsOptions(this.cluster, certificates) }
    return jsonEqual(last.headers, headers) ? last : { ...last, headers }
  }
}
