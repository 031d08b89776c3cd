import { jsonEqual } from '@purekube/core'
import { isIP } from 'node:net'
import { checkServerIdentity, type ConnectionOptions } from 'node:tls'
import type { KubeConfigCluster } from './cluster-credentials.js'
import { type Certificates, type Headers, type Material, secureContextOf } from './material.js'
import type { Source } from './source.js'

/** Credentials, ready for use. The whole, and `tls`, stay the same object for as long as they are unchanged. */
export interface Access extends Material {
  readonly tls: ConnectionOptions
}

const KEEP_MILLISECONDS = 10_000
// So that a broken plugin is not started once for every request.
const KEEP_FAILURE_MILLISECONDS = 1_000

function tlsOptions(
  { skipTLSVerify, tlsServerName }: KubeConfigCluster,
  certificates: Certificates,
): ConnectionOptions {
  // Given as PEM instead, the material would be copied into the pool's key on every request.
  const options: ConnectionOptions = { secureContext: secureContextOf(certificates) }
  if (skipTLSVerify) options.rejectUnauthorized = false
  if (!tlsServerName) return options
  if (!isIP(tlsServerName)) return { ...options, servername: tlsServerName }
  // An address may not be sent as a server name.
  return { ...options, checkServerIdentity: (_host, peer) => checkServerIdentity(tlsServerName, peer) }
}

/** Shares one lookup of credentials among all requests, and keeps its result for a few seconds. */
export class Keyring {
  private readonly closed = new AbortController()
  private lookup: Promise<Access> | undefined
  private running = false
  private staleAt = 0
  private access: Access | undefined
  private usable = false
  private rejected = false

  constructor(
    private readonly source: Source,
    private readonly cluster: KubeConfigCluster,
    private readonly commonHeaders: Headers,
  ) {}

  /** Spares nearly every request the wait for a promise. */
  cached(): Access | undefined {
    return this.usable && performance.now() < this.staleAt ? this.access : undefined
  }

  lookUp(): Promise<Access> {
    if (this.lookup === undefined || (!this.running && performance.now() >= this.staleAt))
      this.lookup = this.refresh()
    return this.lookup
  }

  /** Takes note of a 401. One that answers older credentials says nothing about the present ones. */
  reject(access: Access): void {
    if (access !== this.access || !this.usable) return
    this.rejected = true
    this.usable = false
    this.staleAt = 0
  }

  close(): void {
    this.closed.abort()
  }

  private async refresh(): Promise<Access> {
    this.running = true
    try {
      this.usable = false
      this.access = this.prepare(await this.source(this.closed.signal, this.rejected))
      this.usable = true
      this.rejected = false
      return this.access
    } finally {
      this.running = false
      this.staleAt = performance.now() + (this.usable ? KEEP_MILLISECONDS : KEEP_FAILURE_MILLISECONDS)
    }
  }

  private prepare({ headers: own, certificates }: Material): Access {
    const headers = { ...this.commonHeaders, ...own }
    const last = this.access
    if (last === undefined || !jsonEqual(last.certificates, certificates))
      return { headers, certificates, tls: tlsOptions(this.cluster, certificates) }
    return jsonEqual(last.headers, headers) ? last : { ...last, headers }
  }
}
