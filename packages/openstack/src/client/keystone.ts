import { optional, struct, withDefault, type Decoded, type JsonObject } from '@purekube/core'
import * as t from 'io-ts'
import type { Credentials } from '../credentials/credentials.js'
import { send, type Transport } from './http.js'
import { bodyOf, quote } from './replies.js'
import { RequestError } from './errors.js'

const endpoint = struct({
  url: t.string,
  interface: t.string,
  region_id: optional(t.string),
  region: optional(t.string),
})

const tokenReply = struct({
  token: struct({
    project: optional(struct({ id: t.string })),
    catalog: withDefault(
      t.array(struct({ type: t.string, endpoints: withDefault(t.array(endpoint), []) })),
      [],
    ),
  }),
})

export type Token = Decoded<typeof tokenReply>['token'] & { readonly value: string }

export type ServiceType = keyof typeof VERSION_PATHS

const VERSION_PATHS = { compute: '', image: '/v2', network: '/v2.0' }

function withVersion(url: string, version: string): string {
  const root = url.replace(/\/+$/, '')
  return root.endsWith(version) ? root : root + version
}

export async function issueToken(
  { authUrl, identity, secret }: Credentials,
  scope: JsonObject | undefined,
  transport: Transport,
  signal: AbortSignal,
): Promise<Token> {
  const url = `${withVersion(authUrl, '/v3')}/auth/tokens`
  const body = { auth: { identity, scope } }
  const reply = await send({ method: 'POST', url, body, secrets: [secret] }, transport, signal)
  const value = reply.headers['x-subject-token']
  const { token } = bodyOf(reply, tokenReply, 201)
  if (typeof value !== 'string' || value === '')
    throw new RequestError(`no X-Subject-Token, in ${quote(reply)}`)
  return { ...token, value }
}

/** The root of a service's API, by the token's catalog. */
export function findEndpoint({ catalog }: Token, type: ServiceType, wanted: Credentials): string | undefined {
  const found = catalog
    .flatMap((service) => (service.type === type ? service.endpoints : []))
    .filter((one) => one.interface === wanted.interface)
    .find((one) => wanted.region === undefined || [one.region_id, one.region].includes(wanted.region))
  return found && withVersion(found.url, VERSION_PATHS[type])
}
