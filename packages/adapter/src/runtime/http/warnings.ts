import type { ApiRequest, Collection } from '../../engine/ports/api-server.js'
import { kindUses, type Loop } from '../../engine/loop.js'
import { printable } from '../text/printable.js'

const MOST_REMEMBERED = 1000
const LONGEST_WARNING = 1000

/** The texts of a `Warning` header. Like client-go, it heeds only the code 299. */
export function parseWarnings(header = ''): string[] {
  // Node reads a header as Latin-1, and the server writes UTF-8.
  const warnings = Buffer.from(header, 'latin1')
    .toString()
    .matchAll(/(\d{3}) \S+ "((?:[^"\\]|\\.)*)"/g)
  return [...warnings].flatMap(([, code, text]) =>
    code === '299' && text ? text.replace(/\\(.)/g, '$1') : [],
  )
}

/** Such as `deployments.apps`. It is the same in every version. */
const resourceOf = ({ apiVersion, plural }: Collection): string =>
  [plural, ...apiVersion.split('/').slice(0, -1)].join('.')

/** Passes on each of the server's warnings once. One about a write of a sensitive kind may quote a value. */
export function distinctWarnings(
  loops: readonly Loop[],
  tell: (warning: string, resource: string) => void,
): (text: string, request: ApiRequest) => void {
  const sensitive = new Set(kindUses(loops).flatMap(({ kind }) => (kind.sensitive ? resourceOf(kind) : [])))
  const seen = new Set<string>()
  return (text, request) => {
    const resource = resourceOf(request)
    const warning =
      sensitive.has(resource) && request.verb !== 'list'
        ? `a warning about ${resource} is withheld, since the kind is sensitive`
        : printable(text.slice(0, LONGEST_WARNING))
    // Put last again, so that the one to be forgotten is the one that has not come for longest.
    const known = seen.delete(warning)
    seen.add(warning)
    const [oldest = ''] = seen
    if (seen.size > MOST_REMEMBERED) seen.delete(oldest)
    if (!known) tell(warning, resource)
  }
}
