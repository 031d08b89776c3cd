import { jsonEqual, type Json, type JsonObject, type Manifest } from '@purekube/core'
import { member } from '@purekube/core/internal/json'
import { invalidValue } from '../errors.js'
import { objectAt, textAt } from '../json.js'
import type { Warn } from '../resource.js'
import { constraintProblems, duplicateProblems, embeddedProblems } from './constraints.js'
import { placesIn, type Place } from './place.js'
import { ruleProblems } from './rules.js'
import type { Schema } from './schema.js'

/** Why a server would refuse a custom resource that has been pruned and defaulted. */
export function validate(
  schema: Schema,
  subresources: JsonObject,
  object: Manifest,
  before: Manifest | undefined,
  warn?: Warn,
): string[] {
  const root: Place = { schema, path: '', value: object, stored: before }
  const toStatus = before && subresources.status && !jsonEqual(object.status, before.status)
  const written = toStatus ? placesIn(root).filter(({ path }) => path === 'status') : [root]
  const duplicates = duplicateProblems(root)
  // One duplicate in the stored object excuses all.
  const isExcused =
    before && duplicates.length > 0 && duplicateProblems({ schema, path: '', value: before }).length > 0
  const { specReplicasPath, statusReplicasPath } = objectAt(subresources.scale)
  const problems = [
    ...written.flatMap(constraintProblems),
    ...(toStatus ? [] : [...embeddedProblems(root), ...replicaProblems(object, textAt(specReplicasPath))]),
    ...replicaProblems(object, textAt(statusReplicasPath)),
    ...(isExcused ? [] : duplicates),
  ]
  if (problems.length > 0) return problems
  return ruleProblems(root, (message) => warn?.(`${object.kind} of ${object.apiVersion}: ${message}`))
}

function replicaProblems(object: Manifest, path: string): string[] {
  if (!path) return []
  const count = path
    .split('.')
    .slice(1)
    .reduce<Json | undefined>((value, name) => member(objectAt(value), name), object)
  const fits =
    count === undefined || (Number.isInteger(count) && Number(count) >= 0 && Number(count) < 2 ** 31)
  return fits ? [] : [invalidValue(path, count, 'should be a non-negative integer of 32 bits')]
}
