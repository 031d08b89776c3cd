import { formatKey, matchesSelector, type Kind, type LabelSelector, type Manifest } from '@purekube/core'
import type { Read } from '@purekube/core'
import { formatSelector, isSatisfiable, parseFieldSelector } from '@purekube/core/internal/model'
import { describeSelection, selectedBy, selectionOf } from '../cache/selection.js'
import { kindUses, type KindUse, type Loop } from '../loop.js'
import { Refusal } from './interruptions.js'

export type ObjectRead = Extract<Read, { type: 'get' | 'list' }>

const known = new WeakMap<Loop, Map<Kind, KindUse[]>>()

/** A controller's entries for a kind that can cover a namespace. Those of one namespace all select alike. */
export function entriesFor(loop: Loop, kind: Kind, namespace?: string): KindUse[] {
  const byKind = known.get(loop) ?? new Map<Kind, KindUse[]>()
  const entries = byKind.get(kind) ?? kindUses([loop]).filter((use) => use.kind === kind)
  if (!byKind.has(kind)) known.set(loop, byKind.set(kind, entries))
  if (namespace === undefined || entries.length === 1) return entries
  return entries.filter(({ namespaces }) => typeof namespaces !== 'object' || namespaces.includes(namespace))
}

/** Refuses a read that would find nothing whatever the cluster holds, which would be taken for absence. */
export function checkSelection(loop: Loop, read: ObjectRead): void {
  let problem: string | undefined
  for (const use of entriesFor(loop, read.kind, read.namespace)) {
    problem = read.type === 'get' ? whyNoGet(use, read) : whyNoList(use, read.selector)
    if (use.watch === false && !read.fresh)
      problem = 'from the cache, but it is not watched: add { fresh: true }'
    if (problem === undefined) return
  }
  if (problem) throw new Refusal(`${loop.id} read ${read.kind.kind} ${problem}`)
}

function whyNoGet(use: KindUse, read: Extract<Read, { type: 'get' }>): string | undefined {
  // An absent name, as of an optional reference, finds nothing.
  if (!read.name) return undefined
  if (use.watchNames?.includes(read.name) === false)
    return `${formatKey(read)}, which is outside its uses: add it to watchNames`
  if (!use.fieldSelector || read.fresh) return undefined
  const given = new Map([
    ['metadata.name', read.name],
    ['metadata.namespace', read.namespace ?? ''],
  ])
  const fields = parseFieldSelector(use.fieldSelector)
  const excluded =
    typeof fields !== 'string' &&
    fields.some(({ field, equal, value }) => given.has(field) && (given.get(field) === value) !== equal)
  return excluded
    ? `${formatKey(read)}, which its fieldSelector ${use.fieldSelector} leaves out: widen that, or add { fresh: true }`
    : undefined
}

function whyNoList({ selector }: KindUse, asked: LabelSelector | undefined): string | undefined {
  if (!selector || !asked || isSatisfiable(selector, asked) || !isSatisfiable(asked)) return undefined
  return `with ${formatSelector(asked)}, but its uses select only ${formatSelector(selector)}`
}

/** Refuses to ask whether a kind is served, if the controller would never hear that it is not. */
export function checkOptional(loop: Loop, kind: Kind): void {
  if (entriesFor(loop, kind).some((use) => use.optional)) return
  const fix = `give its entry of uses { optional: true }`
  throw new Refusal(`${loop.id} asked whether ${kind.kind} is served, but cannot run without it: ${fix}`)
}

/** Whether a read can find an object. A fresh `get` finds any, which is how to tell unselected from absent. */
export function isWithinReach(loop: Loop, read: ObjectRead, object: Manifest): boolean {
  if (read.type === 'get' && read.fresh) return true
  const [use] = entriesFor(loop, read.kind, object.metadata.namespace)
  return use === undefined || entrySelects(use, object)
}

export const entrySelects = (use: KindUse, object: Manifest): boolean =>
  (use.watchNames?.includes(object.metadata.name) ?? true) &&
  selectedBy({ ...selectionOf(use), plural: use.kind.plural })(object)

/** Whether the labels of a new object would keep it out of an entry's sight. */
export const missesLabels = ({ selector }: KindUse, { metadata }: Manifest): boolean =>
  !matchesSelector(selector ?? {}, metadata.labels)

export const describeEntry = (use: KindUse): string => describeSelection(selectionOf(use))
