import { jsonEqual, type Json } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import type { Schema } from '@purekube/core/internal/schemas'
import { below, type FieldSet, type Path } from './field-set.js'
import { byStep, partsOf, type Part } from './structure.js'

export interface Comparison {
  /** Added or modified. */
  readonly changed: FieldSet
  readonly removed: FieldSet
}

export function compare(root: Schema, before: Json, after: Json): Comparison {
  const [changed, removed] = [new Set<Path>(), new Set<Path>()]
  function visit(schema: Schema, old: Json | undefined, next: Json | undefined, path: Path): void {
    if (jsonEqual(old, next)) return
    const [oldParts, nextParts] = [partsOf(schema, old), partsOf(schema, next)]
    const [was, is] = [byStep(oldParts), byStep(nextParts)]
    // A null stands for an empty list or object.
    const differsInParts =
      was.size + is.size > 0 && (oldParts || old === null) && (nextParts || next === null)
    if (next === undefined) removed.add(path)
    else if (!differsInParts) changed.add(path)
    for (const [step, part] of new Map([...was, ...is]))
      visit(part.schema, was.get(step)?.value, is.get(step)?.value, below(path, step))
  }
  visit(root, before, after, '')
  return { changed, removed }
}

/** What applying an object claims. A declared field that merely holds others is not claimed itself. */
export function fieldsOf(root: Schema, object: Json): FieldSet {
  const set = new Set<Path>()
  function visit({ schema, value, declared }: Omit<Part, 'step'>, path: Path): void {
    const parts = partsOf(schema, value)
    if (!declared || !parts || (isRecord(value) && parts.length === 0)) set.add(path)
    for (const [step, part] of byStep(parts)) visit(part, below(path, step))
  }
  visit({ schema: root, value: object, declared: true }, '')
  return set
}
