import type { Json, JsonObject } from '@purekube/core'
import { objectAt } from '../json.js'
import { describeStep, keyStep, valueStep } from './structure.js'

/** Steps, each after a separator. The root is the empty path. */
export type Path = string
export type FieldSet = ReadonlySet<Path>

const SEPARATOR = '\0'

export const below = (path: Path, step: string): Path => path + SEPARATOR + step

export const stepsOf = (path: Path): string[] => path.split(SEPARATOR).slice(1)

export const pathTo = (...names: string[]): Path => names.map((name) => below('', `f:${name}`)).join('')

export const isWithin = (path: Path, ancestor: Path): boolean =>
  path === ancestor || path.startsWith(ancestor + SEPARATOR)

export const describePath = (path: Path): string => stepsOf(path).map(describeStep).join('')

export const where = (set: FieldSet, keep: (path: Path) => boolean): FieldSet =>
  new Set([...set].filter(keep))

/** It is the first set itself if the others add nothing, so that its encoding is found again. */
export function union(first: FieldSet, ...others: FieldSet[]): FieldSet {
  const all = new Set(first)
  for (const set of others) for (const path of set) all.add(path)
  return all.size === first.size ? first : all
}

/** Every path that leads to a member. */
export function ancestorsOf(set: FieldSet): FieldSet {
  const found = new Set<Path>()
  for (const path of set) {
    for (let end = path.lastIndexOf(SEPARATOR); end > 0; end = path.lastIndexOf(SEPARATOR, end - 1)) {
      if (found.has(path.slice(0, end))) break
      found.add(path.slice(0, end))
    }
  }
  return found
}

interface Tree {
  [step: string]: Tree
}

/** A member that has members beneath it is marked by a dot. */
export function toFieldsV1(set: FieldSet): JsonObject {
  const root: Tree = {}
  const ancestors = ancestorsOf(set)
  for (const path of [...set].sort()) {
    let node = root
    for (const step of stepsOf(path)) {
      const child = node[step] ?? {}
      node[step] = child
      node = child
    }
    if (ancestors.has(path)) node['.'] = {}
  }
  return root
}

/** Throws for a step that it cannot read. */
function respell(step: string): string {
  if (step.startsWith('f:')) return step
  if (!/^[kv]:/.test(step)) throw new Error(`${step} is no step of a path`)
  const value = JSON.parse(step.slice(2)) as Json
  return step.startsWith('k:') ? keyStep(objectAt(value)) : valueStep(value)
}

/** Throws for what is not fieldsV1. */
export function fromFieldsV1(fields: JsonObject): FieldSet {
  const set = new Set<Path>()
  const visit = (node: JsonObject, path: Path): void => {
    const steps = Object.keys(node)
    if (path && (steps.length === 0 || steps.includes('.'))) set.add(path)
    for (const step of steps) if (step !== '.') visit(objectAt(node[step]), below(path, respell(step)))
  }
  visit(fields, '')
  return set
}
