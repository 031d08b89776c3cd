import type { JsonObject } from '@purekube/core'
import { isGenerated } from '@purekube/core/internal/children'
import { isRecord } from '@purekube/core/internal/json'

export const REDACTED = '<redacted>'

/** An object or a patch without its content. Annotations count as content, since they can hold a copy of it. */
export function maskContent(body: JsonObject): JsonObject {
  const { apiVersion, kind, metadata, ...content } = body
  const own = isRecord(metadata) ? (metadata as JsonObject) : undefined
  const masked = own && { ...own, annotations: mask(own.annotations) }
  return { apiVersion, kind, metadata: masked, ...(mask(content) as JsonObject) } as JsonObject
}

/** Keeps the names of fields, the `null` that removes one, and the placeholder of a generated value. */
function mask(value: unknown): unknown {
  if (value === null || value === undefined || isGenerated(value)) return value
  if (!isRecord(value)) return REDACTED
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mask(item)]))
}
