import { parseJson } from '@purekube/adapter/internal/text'
import { decode, type Codec } from '@purekube/core'
import type { Reply } from './http.js'
import { RequestError } from './errors.js'

const LONGEST_QUOTE = 2000

// In JSON, or in the Python that error messages quote. A reply may break off before the closing quote.
const SECRET_FIELD =
  /((?:adminPass|password|secret)\\?["']\s*:\s*)(?:"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\\".*?\\")/gi

/** The request and its reply on one line, without secrets. */
export function quote({ request: { method, url, secrets = [] }, status, text }: Reply): string {
  const body = secrets
    .flatMap((secret) => [JSON.stringify(secret).slice(1, -1), secret])
    .reduce((rest, secret) => rest.replaceAll(secret, '<redacted>'), text)
    .slice(0, LONGEST_QUOTE)
    .replace(SECRET_FIELD, '$1"<redacted>"')
  return `${method} ${url}: HTTP ${status} ${body.replace(/\s+/g, ' ')}`.trim()
}

export function expectStatus(reply: Reply, ...expected: number[]): void {
  if (!expected.includes(reply.status)) throw new RequestError(quote(reply), reply.status)
}

/** The body of a reply that has the expected status. */
export function bodyOf<A>(reply: Reply, codec: Codec<A>, expected = 200): A {
  expectStatus(reply, expected)
  const body = parseJson(reply.text)
  if (body === undefined) throw new RequestError(`expected JSON, in ${quote(reply)}`)
  const decoded = decode(codec, body)
  if (decoded._tag === 'Left') throw new RequestError(`${decoded.left.message}, in ${quote(reply)}`)
  return decoded.right
}
