import { isBuiltIn, shapeOf } from '@purekube/core/internal/shapes'
import type { KindUse } from '../loop.js'

const ALWAYS_THERE = new Set(['apiVersion', 'kind', 'metadata'])

/** Whether an entry of `uses` loses nothing if the server sends only the metadata of its objects. */
export function needsOnlyMetadata({ kind, verbs }: KindUse): boolean {
  const shape = shapeOf(kind.codec)
  if (shape.type !== 'object' || shape.preserve || shape.keepsStrays) return false
  // What a controller has applied to a custom resource cannot be told from its managedFields alone.
  const mayApply = verbs.includes('patch') || verbs.includes('patchStatus')
  return [...shape.fields.keys()].every((name) => ALWAYS_THERE.has(name)) && (isBuiltIn(kind) || !mayApply)
}
