// Ways to make a drawn world harder than its scenario says.
import type { Loop } from '@purekube/adapter/internal/config'
import type { Kind, Manifest } from '@purekube/core'
import { shapeAt, writtenShape } from '@purekube/core/internal/shapes'
import type { Law } from '../laws/laws.js'
import { mapStrings, type Path } from '../scenario/fields.js'
import { isPrimary, primaryKinds } from '../scenario/roles.js'
import type { World } from '../scenario/world.js'
import { mapObjects, type Episode } from './schedule.js'

export type Twist =
  | { readonly type: 'longNames'; readonly length: number }
  /** Every third outside change goes to the first namespace. `first` is where the count starts. */
  | { readonly type: 'namesakes'; readonly first: number }
  | { readonly type: 'respelling' }

export interface Twisted {
  readonly world: World
  readonly episodes: readonly Episode[]
  /** What can be judged there. A scenario's rules were not written for it. */
  readonly laws: readonly Law[]
  /** The namespaces that were added. */
  readonly added?: ReadonlySet<string>
}

const BASIC: readonly Law[] = ['converges', 'noFight', 'emptyAtRest', 'noRefusedWrite']

/** The longest value of a label, and name of a Service. */
const LABEL_LENGTH = 63

/** Only a kind with `crd` says how long its names may be. Of others, no more than a label is assumed. */
export function nameLengths(kinds: readonly Kind[]): [short: number, long: number] {
  const limits = kinds.map(
    (kind) =>
      shapeAt(shapeAt(writtenShape(kind), {}, 'metadata'), {}, 'name')?.constraints?.maxLength ??
      (kind.crd ? 100 : LABEL_LENGTH),
  )
  return [Math.min(LABEL_LENGTH, ...limits), Math.min(...limits)]
}

/**
 * A `harmless` twist changes as much, but without the hard part: names stay short, and namesakes get other names.
 * What fails there too comes of the scenario's assumptions, and is no finding.
 */
export function twisted(
  twist: Twist,
  world: World,
  episodes: readonly Episode[],
  loops: readonly Loop[],
  harmless: boolean,
): Twisted {
  const edited = episodes.flat().flatMap(({ fault }) => (fault.type === 'edit' ? [fault.object] : []))
  const all = [...world.objects, ...edited]
  const names = new Set(all.filter((object) => isPrimary(loops, object)).map(({ metadata }) => metadata.name))
  const everywhere = (change: (object: Manifest) => Manifest, laws: readonly Law[]): Twisted => ({
    world: { ...world, objects: world.objects.map(change) },
    episodes: mapObjects(episodes, change),
    laws,
  })
  switch (twist.type) {
    case 'respelling':
      return everywhere((object) => (harmless ? object : mapStrings(object, respell)), BASIC)
    case 'longNames': {
      // They differ only at the end, as names that are cut short must allow for.
      const lengthen = (name: string): string => `x-${name}`.padStart(harmless ? 0 : twist.length, 'x')
      return everywhere(
        (object) => rename(object, names, lengthen),
        [...BASIC, 'pure', 'noMissedWakeUp', 'invariants'],
      )
    }
    case 'namesakes': {
      const spaces = new Set(all.flatMap((object) => namespaceOf(object, loops) ?? []))
      const copy = (object: Manifest): Manifest => {
        const moved = move(object, spaces, loops)
        return harmless && moved !== object ? rename(moved, names, (name) => `x-${name}`) : moved
      }
      const copies = world.objects.map(copy).filter((object) => !world.objects.includes(object))
      let turn = twist.first
      return {
        world: { ...world, objects: [...world.objects, ...copies] },
        episodes: mapObjects(episodes, (object) => (turn++ % 3 === 0 ? object : copy(object))),
        laws: [...BASIC, 'pure', 'noMissedWakeUp', 'invariants'],
        added: new Set([...spaces].map(second)),
      }
    }
  }
}

const isReference = ([field = '', parent]: Path): boolean =>
  /(^n|N)ame$|Ref$/.test(field) && parent !== 'labels' && parent !== 'matchLabels'

const rename = (object: Manifest, names: ReadonlySet<string>, to: (name: string) => string): Manifest =>
  mapStrings(object, (text, path) => {
    const isOwn =
      path[1] === 'metadata' ||
      path[1] === 'ownerReferences' ||
      /Refs?$/.test(path[1] ?? '') ||
      path[0] !== 'name'
    return names.has(text) && isReference(path) && isOwn && object.kind !== 'Namespace' ? to(text) : text
  })

const second = (namespace: string): string => `${namespace}-2`

const namespaceOf = (object: Manifest, loops: readonly Loop[]): string | undefined =>
  object.metadata.namespace ??
  (primaryKinds(loops).some(({ kind, scope }) => kind === object.kind && scope === 'Namespaced')
    ? 'default'
    : undefined)

/** The same object in a second namespace. One that has no namespace stays as it is. */
function move(object: Manifest, spaces: ReadonlySet<string>, loops: readonly Loop[]): Manifest {
  const namespace = namespaceOf(object, loops)
  const isNamespace = object.kind === 'Namespace' && spaces.has(object.metadata.name)
  if (namespace === undefined && !isNamespace) return object
  const moved = mapStrings(object, (text, [field = '']) => {
    if (/(^u|U)id$/.test(field)) return `${text}-2`
    return /(^n|N)amespace$/.test(field) && spaces.has(text) ? second(text) : text
  })
  const place =
    namespace === undefined ? { name: second(object.metadata.name) } : { namespace: second(namespace) }
  return { ...moved, metadata: { ...moved.metadata, ...place } }
}

const SMALLER: Readonly<Record<string, string>> = { Mi: 'Ki', Gi: 'Mi', Ti: 'Gi' }

/** The same amount in other words. */
export function respell(text: string, [field = '']: Path): string {
  const [, digits, unit = ''] = /^(\d+)(m|[MGT]i)?$/.exec(text) ?? []
  if (digits === undefined) return text
  if (unit.endsWith('i')) return `${Number(digits) * 1024}${SMALLER[unit]}`
  if (!/cpu/i.test(field)) return text
  return unit === 'm' ? String(Number(digits) / 1000) : `${Number(digits) * 1000}m`
}
