import type { Manifest } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { isSecret, listDifferences } from '../../report/describe.js'
import type { Setting } from '../../simulation/outside.js'
import { timeless } from '../../simulation/timeless.js'
import { idOf } from './resources.js'

/** How things stood when a story had come to rest. */
export interface Rest {
  readonly objects: readonly Manifest[]
  /** The controller's writes that have been taken so far. */
  readonly taken: ReadonlySet<string>
  /** Those that have been refused, each with the reason. */
  readonly refused: ReadonlyMap<string, string>
}

export const oneRefuses = (which: 'real' | 'embedded', write: string, reason: string): string =>
  which === 'real'
    ? `the real server refuses ${write}, which the embedded cluster takes: ${reason}`
    : `the embedded cluster refuses ${write}, which the real server takes: ${reason}`

/** The writes that one server refused and the other took, and then the objects that ended otherwise. */
export function differencesBetween(embedded: Rest, real: Rest, { loops, world }: Setting): string[] {
  const refusedOnlyBy = (which: 'real' | 'embedded', one: Rest, other: Rest): string[] =>
    [...one.refused]
      .filter(([write]) => other.taken.has(write) && !other.refused.has(write))
      .map(([write, reason]) => oneRefuses(which, write, reason))
  const [expected, found] = [
    comparable(embedded.objects, world.objects),
    comparable(real.objects, world.objects),
  ]
  const ends = [...new Set([...expected.keys(), ...found.keys()])].flatMap((id) => {
    const [a, b] = [expected.get(id), found.get(id)]
    if (!a || !b) return `${id} exists only ${a ? 'in the embedded cluster' : 'on the real server'}`
    const fields = listDifferences(a, b)
    if (fields.length === 0) return []
    return `${id} is otherwise on the real server${isSecret(a, loops) ? '' : `: ${fields.join(', ')}`}`
  })
  return [...refusedOnlyBy('real', real, embedded), ...refusedOnlyBy('embedded', embedded, real), ...ends]
}

const ALLOCATED = new Set(['nodePort', 'healthCheckNodePort'])
const UID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g

/** The objects by name, without what any two servers choose differently: uids, versions, times, addresses and ports. */
function comparable(all: readonly Manifest[], first: readonly Manifest[]): Map<string, Manifest> {
  const objects = all.filter(({ kind }) => kind !== 'Event')
  const chosen = new Map<unknown, string>()
  for (const { metadata } of [...first, ...objects]) chosen.set(metadata.uid, 'a uid')
  for (const object of objects) {
    const addresses = object.kind === 'Service' && isRecord(object.spec) ? object.spec.clusterIPs : []
    for (const address of [addresses].flat()) if (address !== 'None') chosen.set(address, 'a cluster IP')
  }
  const neutral = (name: string, value: unknown): unknown => {
    // A world gives a terminating object none, and a server always does.
    if (name === 'deletionGracePeriodSeconds' && value === 0) return undefined
    if (ALLOCATED.has(name)) return 'a port'
    if (typeof value !== 'string') return value
    if (name === 'uid') return 'a uid'
    return name === 'name' || name === 'namespace'
      ? value
      : (chosen.get(value) ?? value.replace(UID, 'a uid'))
  }
  return new Map(
    objects.map((object) => [
      idOf(object),
      JSON.parse(JSON.stringify(timeless(object), neutral)) as Manifest,
    ]),
  )
}
