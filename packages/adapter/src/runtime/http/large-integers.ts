import { jsonEqual } from '@purekube/core'
import { isRecord, member } from '@purekube/core/internal/json'
import { randomUUID } from 'node:crypto'

type Members = Readonly<Record<string, unknown>>

/** An integer that a double may have rounded, and where it stands. */
export interface Occurrence {
  readonly value: number
  /** The members and items that lead to it, nearest first. */
  readonly steps: readonly { readonly holder: Members; readonly key: string }[]
}

/** An occurrence in a stored object. */
export interface Original extends Occurrence {
  readonly digits: string
}

const isUnsafe = (value: unknown): value is number =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER

export function holdsUnsafe(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return isUnsafe(value)
  for (const key in value) if (holdsUnsafe((value as Members)[key])) return true
  return false
}

/** In the order in which `JSON.stringify` meets them. */
export function occurrencesIn(value: unknown, steps: Occurrence['steps'] = []): Occurrence[] {
  if (typeof value !== 'object' || value === null) return isUnsafe(value) ? [{ value, steps }] : []
  const holder = value as Members
  return Object.keys(holder).flatMap((key) => occurrencesIn(holder[key], [{ holder, key }, ...steps]))
}

export async function originalsIn(json: string): Promise<Original[]> {
  const { parse } = await import('lossless-json')
  const spelt = parse(json, null, (digits) => digits)
  return occurrencesIn(JSON.parse(json)).map((one) => ({
    ...one,
    digits: one.steps.reduceRight((inner, { key }) => (inner as Members)[key], spelt) as string,
  }))
}

// An item's position says little, since lists are filtered and appended to.
const fieldsOf = ({ steps }: Occurrence): Occurrence['steps'] =>
  steps.filter(({ holder }) => isRecord(holder))

/** How alike two places are, the most telling measure first. */
function likeness(written: Occurrence, original: Occurrence): number[] {
  const theirs = fieldsOf(original)
  let [otherNames, sameFields] = [0, 0]
  const siblings = fieldsOf(written).map(({ holder, key }, level) => {
    const other = theirs[level]
    if (other === undefined) return 0
    if (sameFields === level && key === other.key) sameFields++
    if ('name' in holder && 'name' in other.holder && holder.name !== other.holder.name) otherNames++
    const isShared = (name: string): boolean => jsonEqual(holder[name], member(other.holder, name))
    return Object.keys(holder).filter((name) => name !== key && isShared(name)).length
  })
  return [-otherNames, sameFields, ...siblings]
}

const outranks = (a: readonly number[], b: readonly number[]): boolean =>
  (a.map((measure, i) => measure - (b[i] ?? 0)).find((lead) => lead !== 0) ?? 0) > 0

/** Of equally likely originals it takes the first that is not taken, so a plain list keeps its order. */
function likeliest(
  written: Occurrence,
  rivals: readonly Original[],
  taken: Set<Original>,
): Original | undefined {
  if (rivals.every(({ digits }) => digits === rivals[0]?.digits)) return rivals[0]
  const { original } = rivals
    .map((original) => ({ original, rank: [...likeness(written, original), taken.has(original) ? 0 : 1] }))
    .reduce((best, next) => (outranks(next.rank, best.rank) ? next : best))
  taken.add(original)
  return original
}

/** JSON in which each rounded integer has the digits of the original that it came from. */
export function stringifyExactly(body: unknown, originals: readonly Original[]): string {
  const byValue = new Map<number, Original[]>(originals.map(({ value }) => [value, []]))
  for (const original of originals) byValue.get(original.value)?.push(original)
  const taken = new Set<Original>()
  const spellings = occurrencesIn(body)
    .map((one) => likeliest(one, byValue.get(one.value) ?? [], taken)?.digits ?? JSON.stringify(one.value))
    .values()
  // Node 20 has no JSON.rawJSON.
  const mark = randomUUID()
  const marked = JSON.stringify(body, (_, value: unknown) => (isUnsafe(value) ? mark : value))
  return marked.replaceAll(`"${mark}"`, () => spellings.next().value as string)
}
