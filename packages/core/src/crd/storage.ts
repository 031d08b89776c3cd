import { compareStrings } from '../json.js'
import { versionsOf, type Conversion } from '../model/conversion.js'
import type { Kind } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import { versionName } from './version.js'

/** Of the kinds of one resource, the one whose version is stored. It never depends on their order. */
export function storedKind(kinds: readonly [Kind, ...Kind[]]): Kind {
  const own = kinds.filter(({ crd }) => crd)
  if (own.length === 0) return [...kinds].sort(byPriority)[0] ?? kinds[0]
  const chosen = own.some(({ crd }) => crd?.storage) ? own.filter(({ crd }) => crd?.storage) : own
  const versions = [...new Set(chosen.map(versionName))].sort()
  if (chosen[0] && versions.length === 1) return chosen[0]
  throw new Misuse(
    `${kinds[0].kind} has the versions ${versions.join(' and ')}: give exactly one of them crd: { storage: true }`,
  )
}

/** The same, for a resource that has a conversion. */
export function hubOf(conversion: Conversion, kinds: readonly Kind[]): Kind {
  const { hub } = conversion
  const known = versionsOf(conversion).map(versionName)
  for (const kind of kinds) {
    const version = versionName(kind)
    if (!known.includes(version))
      throw new Misuse(`${hub.kind} ${version} is used, and its conversion lacks it`)
    if (kind.crd?.storage && kind.apiVersion !== hub.apiVersion)
      throw new Misuse(
        `${hub.kind} ${version} has crd: { storage: true }, but the hub of its conversion is what is stored`,
      )
  }
  return kinds.find(({ apiVersion, crd }) => crd && apiVersion === hub.apiVersion) ?? hub
}

/** Kubernetes' order: stable before beta before alpha, and then the higher numbers first. */
function byPriority(a: Kind, b: Kind): number {
  const [first, second] = [rank(a), rank(b)]
  const difference = first.map((n, i) => (second[i] ?? 0) - n).find((n) => n !== 0)
  return difference ?? compareStrings(a.apiVersion, b.apiVersion)
}

function rank(kind: Kind): number[] {
  const [, major, stage = 'stable', minor = 0] =
    /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(versionName(kind)) ?? []
  return major ? [['alpha', 'beta', 'stable'].indexOf(stage), Number(major), Number(minor)] : [-1, 0, 0]
}
