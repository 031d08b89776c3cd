import type { Json } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import type { Schema } from '@purekube/core/internal/schemas'
import { ancestorsOf, below, type FieldSet, type Path } from './field-set.js'
import { assemble, byStep, partsOf, type Part } from './structure.js'

/** Lays an applied value over the live one. */
export function merge(schema: Schema, live: Json | undefined, applied: Json): Json {
  const old = partsOf(schema, live)
  if (live === undefined || !old?.length) return applied
  if (applied === null) return live
  const given = partsOf(schema, applied)
  if (!given || isList(live) !== isList(applied)) return applied
  const was = byStep(old)
  const merged = given.map((part) => {
    const twin = was.get(part.step)
    return twin ? { ...part, value: merge(twin.schema, twin.value, part.value) } : part
  })
  return assemble(applied, interleave(old, merged))
}

/** Applied parts come in their order. The others stay before the applied part that they preceded. */
function interleave(live: readonly Part[], applied: readonly Part[]): Part[] {
  const [inLive, inApplied] = [byStep(live), byStep(applied)]
  const [result, waiting]: [Part[], Part[]] = [[], [...applied]]
  for (const part of live) {
    const next = waiting.findIndex(({ step }) => inLive.has(step))
    if (!inApplied.has(part.step)) result.push(part)
    else if (waiting[next]?.step === part.step) result.push(...waiting.splice(0, next + 1))
  }
  return [...result, ...waiting]
}

type Test = (path: Path, part: Part) => boolean

/** What loses all of its parts becomes null. */
function without(schema: Schema, value: Json, goes: Test, within: FieldSet, path: Path = ''): Json {
  const parts = partsOf(schema, value)
  if (!parts) return value
  const kept = parts.flatMap((part) => {
    const inner = below(path, part.step)
    if (goes(inner, part)) return []
    return within.has(inner)
      ? { ...part, value: without(part.schema, part.value, goes, within, inner) }
      : part
  })
  return kept.length > 0 ? assemble(value, kept) : null
}

/** A declared field counts as a member of any set that has something beneath it. */
function covers(set: FieldSet): Test {
  const ancestors = ancestorsOf(set)
  return (path, { declared }) => set.has(path) || (declared && ancestors.has(path))
}

/** Removes what a manager applied last time, and nobody owns now. */
export function prune(schema: Schema, merged: Json, last: FieldSet, owned: FieldSet): Json {
  if ([...last].every((path) => owned.has(path))) return merged
  const [wasApplied, isOwned, within] = [covers(last), covers(owned), ancestorsOf(last)]
  const isDropped: Test = (path, part) => wasApplied(path, part) && !isOwned(path, part)
  return without(schema, merged, isDropped, within)
}
