import { readFileSync } from 'node:fs'
import { createSecureContext, type SecureContext } from 'node:tls'
import { InputError } from '../../engine/errors.js'
import type { KubeConfigCluster, KubeConfigUser } from './cluster-credentials.js'
import { causeOf, codeOf } from '../text/messages.js'

export type Headers = Readonly<Record<string, string | string[]>>

/** PEM texts. */
export interface Certificates {
  readonly ca?: string
  readonly cert?: string
  readonly key?: string
}

/** What a request proves itself with, and checks the server against. */
export interface Credentials {
  readonly headers: Headers
  readonly certificates: Certificates
}

/** `rejected` says that the server has refused the last credentials. */
export type CredentialProvider = (signal: AbortSignal, rejected: boolean) => Promise<Credentials>

export function readText(what: string, file: string): string {
  try {
    return readFileSync(file, 'utf8')
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'no such file' : causeOf(error)
    throw new InputError(`cannot read ${what} ${file}: ${cause}`)
  }
}

function readPem(what: string, file: string | undefined, data: string | undefined): string | undefined {
  if (!data && !file) return undefined
  const pem = data ? Buffer.from(data, 'base64').toString() : readText(`the ${what}`, file ?? '')
  if (!pem.includes('-----BEGIN ')) throw new InputError(`the ${what} ${data ? 'data' : file} is not PEM`)
  return pem
}

export const readAuthority = ({ caFile, caData }: KubeConfigCluster): string | undefined =>
  readPem('certificate authority', caFile, caData)

export function secureContextOf(certificates: Certificates): SecureContext {
  if (!certificates.cert !== !certificates.key)
    throw new InputError('a client certificate and its key must be given together')
  try {
    // As in Go, an intermediate authority is trusted without its root.
    return createSecureContext({ ...certificates, allowPartialTrustChain: true })
  } catch (error) {
    throw new InputError(`cannot use the client certificate and key: ${causeOf(error)}`)
  }
}

export function bearer(token: string): Headers {
  const trimmed = token.trim()
  if (!/^[ -~]+$/.test(trimmed)) throw new InputError('the token is empty, or is not one line of ASCII')
  return { authorization: `Bearer ${trimmed}` }
}

function authorization({ tokenFile, token, username, password }: KubeConfigUser): Headers {
  if (tokenFile) return bearer(readText('the token file', tokenFile))
  if (token) return bearer(token)
  if (!username) return {}
  return { authorization: `Basic ${Buffer.from(`${username}:${password ?? ''}`).toString('base64')}` }
}

// Node writes a header as Latin-1, and the server reads it as UTF-8.
const headerValue = (text: string): string => Buffer.from(text).toString('latin1')

function impersonation(user: KubeConfigUser): Headers {
  const headers: Record<string, string | string[]> = {}
  if (user.impersonateUid) headers['impersonate-uid'] = headerValue(user.impersonateUid)
  if (user.impersonateGroups?.length) headers['impersonate-group'] = user.impersonateGroups.map(headerValue)
  for (const [name, values] of Object.entries(user.impersonateExtra ?? {}))
    headers[`impersonate-extra-${encodeURIComponent(name)}`] = values.map(headerValue)
  if (user.impersonateUser) headers['impersonate-user'] = headerValue(user.impersonateUser)
  else if (Object.keys(headers).length > 0)
    throw new InputError("the kubeconfig's as-groups, as-uid and as-user-extra need a user in `as`")
  return headers
}

/** What the kubeconfig holds itself, or names a file for. */
export const staticCredentials = (cluster: KubeConfigCluster, user: KubeConfigUser): Credentials => ({
  headers: { ...impersonation(user), ...authorization(user) },
  certificates: {
    ca: readAuthority(cluster),
    cert: readPem('client certificate', user.certFile, user.certData),
    key: readPem('client key', user.keyFile, user.keyData),
  },
})
