import { isList } from '../json.js'
import { aKind, apiGroup, type Kind, type KubeObject } from './kind.js'
import { Misuse } from './misuse.js'
import { advise, checkOptions, expects, required, type Signature } from './options.js'
import { withWarnings } from './warnings.js'

/** A version other than the hub. `up` and `down` return the fields besides `metadata`, which passes unchanged. */
export interface Spoke<Hub extends KubeObject = KubeObject, T extends KubeObject = KubeObject> {
  /** The kind in this version. */
  readonly kind: Kind<T>
  /** Converts to the hub. */
  up(object: NoInfer<T>): NoInfer<Omit<Hub, 'metadata'>>
  /** Converts from the hub. */
  down(hub: NoInfer<Hub>): NoInfer<Omit<T, 'metadata'>>
}

/** The argument of {@link conversion}. */
export interface ConversionOptions<Hub extends KubeObject, Others extends readonly KubeObject[]> {
  /** The version that is stored, and through which all others convert. */
  readonly hub: Kind<Hub>
  /** The other versions. */
  readonly versions: { readonly [I in keyof Others]: Spoke<Hub, Others[I]> }
}

/** An entry of `uses` that converts between the versions of a kind. Make one with {@link conversion}. */
export interface Conversion {
  /** Tells it from other entries. */
  readonly type: 'conversion'
  /** The version that is stored. */
  readonly hub: Kind
  /** The other versions. */
  readonly versions: readonly Spoke[]
}

const CONVERSION: Signature<'hub' | 'versions'> = {
  known: {
    hub: required(aKind),
    versions: required({
      expected: 'a list of { kind, up, down }, with one at least',
      is: (value) => isList(value) && value.length > 0,
    }),
  },
  refused: advise(['storage', 'storageVersion'], 'the hub is the version that is stored'),
}

const SPOKE: Signature<keyof Spoke> = {
  known: { kind: required(aKind), up: required(expects.function), down: required(expects.function) },
  refused: { convertTo: 'write up', convertFrom: 'write down' },
}

const resourceOf = ({ apiVersion, kind, plural, scope }: Kind): string =>
  `${kind} (${plural}.${apiGroup(apiVersion)}, ${scope})`

/**
 * Converts between the versions of a kind. List it in a controller's `uses`.
 * What one version cannot hold travels in an annotation, and is put back on the way back.
 */
export function conversion<Hub extends KubeObject, Others extends readonly [KubeObject, ...KubeObject[]]>(
  options: ConversionOptions<Hub, Others>,
): Conversion {
  const where = `conversion of ${options?.hub?.kind ?? 'a kind'}`
  const warnings = checkOptions(where, options, CONVERSION)
  const { hub, versions } = options as Omit<Conversion, 'type'>
  const taken = new Set([hub.apiVersion])
  for (const [i, spoke] of versions.entries()) {
    const place = `${where}, versions[${i}]`
    warnings.push(...checkOptions(place, spoke, SPOKE))
    const { kind } = spoke
    if (resourceOf(kind) !== resourceOf(hub))
      throw new Misuse(`${place}: ${resourceOf(kind)} is no version of ${resourceOf(hub)}`)
    if (taken.has(kind.apiVersion)) throw new Misuse(`${place}: ${kind.apiVersion} is given twice`)
    taken.add(kind.apiVersion)
  }
  return withWarnings({ type: 'conversion', hub, versions }, warnings)
}

/** Every version of a conversion, the hub first. */
export const versionsOf = ({ hub, versions }: Conversion): Kind[] => [
  hub,
  ...versions.map(({ kind }) => kind),
]
