import { jsonEqual } from '@purekube/core'
import { isRecord, member } from '@purekube/core/internal/json'

interface Operation {
  readonly op: 'add' | 'remove'
  readonly path: string
  readonly value?: unknown
}

/** The JSON Patch (RFC 6902) from one value to another. A list that differs is replaced whole. */
export function jsonPatch(before: unknown, after: unknown, path = ''): Operation[] {
  if (jsonEqual(before, after)) return []
  if (after === undefined) return [{ op: 'remove', path }]
  if (!isRecord(before) || !isRecord(after)) return [{ op: 'add', path, value: after }]
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    const [was, is] = [member(before, name), member(after, name)]
    return was === is ? [] : jsonPatch(was, is, `${path}/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`)
  })
}
