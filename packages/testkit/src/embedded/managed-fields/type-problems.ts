import type { Json } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import type { Schema } from '@purekube/core/internal/schemas'
import { listAt, objectAt } from '../json.js'
import { describeStep, fieldParts, partsOf } from './structure.js'

const FITS: Readonly<Record<NonNullable<Schema['type']>, (value: Json) => boolean>> = {
  object: isRecord,
  array: isList,
  string: (value) => typeof value === 'string',
  integer: (value) => typeof value === 'number',
  number: (value) => typeof value === 'number',
  boolean: (value) => typeof value === 'boolean',
}

/** Why a value cannot be merged: a wrong type, an unknown field, or a key that is missing or repeated. */
export function typeProblems(schema: Schema, value: Json, path = '', inheritsUnknown = false): string[] {
  if (value === null) return []
  if (schema.type && !FITS[schema.type](value))
    return [`${path}: expected ${schema.type}, got ${JSON.stringify(value)}`]
  if (typeof value !== 'object') return []
  const keepsUnknown = inheritsUnknown || schema['x-kubernetes-preserve-unknown-fields'] === true
  const isClosed =
    !keepsUnknown && !schema.additionalProperties && Object.keys(schema.properties ?? {}).length > 0
  const parts = isList(value) ? partsOf(schema, value) : fieldParts(schema, objectAt(value))
  if (!parts) {
    const { items = {} } = schema
    return listAt(value).flatMap((item, at) => typeProblems(items, item, `${path}[${at}]`, keepsUnknown))
  }
  const seen = new Set<string>()
  return parts.flatMap((part) => {
    const step = describeStep(part.step)
    if (seen.has(step)) return `${path}: duplicate entries for key ${step}`
    seen.add(step)
    if (part.step === 'k:{}')
      return `${path}: associative list with keys has an element that omits all key fields`
    if (isClosed && !part.declared) return `${path}${step}: field not declared in schema`
    // Metadata has a schema of its own, whatever the object around it keeps.
    return typeProblems(
      part.schema,
      part.value,
      path + step,
      keepsUnknown && part.schema.title !== 'ObjectMeta',
    )
  })
}
