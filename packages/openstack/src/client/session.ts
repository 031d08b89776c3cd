import type { JsonObject } from '@purekube/core'
import type { Credentials } from '../credentials/credentials.js'
import { send, type Reply, type Request, type Transport } from './http.js'
import { findEndpoint, issueToken, type ServiceType, type Token } from './keystone.js'
import { RequestError } from './errors.js'
import { quote } from './replies.js'

const NEEDS_PROJECT =
  'Nova refuses system and domain scope by default since 2023.1: set project_name or project_id'

/** A request to a service of the catalog. */
export interface Call extends Pick<Request, 'method' | 'headers' | 'body'> {
  readonly service: ServiceType
  /** With the query string. */
  readonly path: string
}

/** One scope's token, which is fetched when first needed and shared by all calls. */
export class Session {
  private token: Promise<Token> | undefined

  constructor(
    private readonly credentials: Credentials,
    private readonly scope: JsonObject | undefined,
    private readonly transport: Transport,
  ) {}

  /** A 401 means that the call had no effect, so it alone is repeated. That also covers expiry, without a clock. */
  async call(call: Call, signal: AbortSignal): Promise<Reply> {
    const reply = await this.attempt(call, signal)
    return reply.status === 401 ? this.attempt(call, signal) : reply
  }

  async projectId(signal: AbortSignal): Promise<string> {
    const { project } = await this.currentToken(signal)
    if (project === undefined) throw new RequestError('the token is not scoped to a project')
    return project.id
  }

  private async attempt({ service, path, ...request }: Call, signal: AbortSignal): Promise<Reply> {
    const pending = this.currentToken(signal)
    const token = await pending
    const root = findEndpoint(token, service, this.credentials)
    if (root === undefined) {
      // The catalog comes with the token, and may have been corrected by the next call.
      this.forget(pending)
      const { interface: name, region } = this.credentials
      throw new RequestError(
        `the catalog has no ${name} ${service} endpoint${region ? ` in region ${region}` : ''}`,
      )
    }
    const headers = { ...request.headers, 'x-auth-token': token.value }
    const secrets = [token.value, this.credentials.secret]
    const reply = await send({ ...request, url: root + path, headers, secrets }, this.transport, signal)
    if (reply.status === 401) this.forget(pending)
    if (reply.status === 403 && token.project === undefined)
      throw new RequestError(`${NEEDS_PROJECT}. ${quote(reply)}`, reply.status)
    return reply
  }

  private currentToken(signal: AbortSignal): Promise<Token> {
    if (this.token) return this.token
    const pending = issueToken(this.credentials, this.scope, this.transport, signal)
    pending.catch(() => this.forget(pending))
    this.token = pending
    return pending
  }

  /** Another call may have replaced it already. */
  private forget(token: Promise<Token>): void {
    if (this.token === token) this.token = undefined
  }
}
