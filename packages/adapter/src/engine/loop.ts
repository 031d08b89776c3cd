import { apiGroup, shortenName, struct, type ConfigRead, type Controller, type Kind } from '@purekube/core'
import type { Runnable, Use } from '@purekube/core'
import { decodeStrictly } from '@purekube/core/internal/shapes'
import { deepFreeze, isRecord, member } from '@purekube/core/internal/json'
import {
  checkRunnable,
  checkUses,
  didYouMean,
  membersOf,
  Misuse,
  warningsOf,
} from '@purekube/core/internal/model'
import { versionsOf, webhooksIn, type Webhooks } from '@purekube/core/internal/webhooks'
import { InputError, messageOf } from './errors.js'
import { follow } from './follow.js'

/** One key space: a controller with its config resolved. */
export interface Loop {
  /** The name of the controller, or of the group that it is in. */
  readonly controller: string
  /** Its own name within a group. */
  readonly member?: string
  /** `controller` or `controller/member`. */
  readonly id: string
  /** The same in a form that can end a field manager and an annotation. It is stored on objects. */
  readonly applier: string
  readonly definition: Controller
  readonly config: unknown
  readonly uses: readonly Use[]
  /** Harmless mistakes in its definition. */
  readonly warnings?: readonly string[]
}

export type KindUse = Extract<Use, { type: 'kind' }>

export const kindUses = (loops: readonly Pick<Loop, 'uses'>[]): KindUse[] =>
  loops.flatMap(({ uses }) => uses.filter((use) => use.type === 'kind'))

/** The optional kinds of some names, which a cluster that is made up is to lack. */
export function unservedKinds(
  loops: readonly Pick<Loop, 'uses'>[],
  names: readonly string[] | undefined,
): Kind[] {
  const optional = kindUses(loops).flatMap((use) => (use.optional ? [use.kind] : []))
  const known = [...new Set(optional.map(({ kind }) => kind))]
  const stray = names?.find((name) => !known.includes(name))
  if (stray !== undefined)
    throw new InputError(`unserved: "${stray}" is no optional kind${didYouMean(stray, known)}`)
  return optional.filter(({ kind }) => names?.includes(kind))
}

/** The kinds that are watched, reviewed or converted. */
export const kindsOf = ({ uses }: Pick<Loop, 'uses'>): Kind[] =>
  uses.flatMap((use) => (use.type === 'conversion' ? versionsOf(use) : 'kind' in use ? [use.kind] : []))

/** By group and name, so that a second codec or version of the same resource cannot give it away. */
export const isSensitive = (
  loop: Loop,
  type: { readonly apiVersion: string; readonly kind: string },
): boolean =>
  kindsOf(loop).some(
    (kind) =>
      kind.sensitive && kind.kind === type.kind && apiGroup(kind.apiVersion) === apiGroup(type.apiVersion),
  )

/** Settings by the name of a controller or group. */
export type SettingsByName = Readonly<Record<string, unknown>>

/** Answers the reads of `resolve`, and throws for a file that cannot be read. */
export type ConfigReader = (read: ConfigRead) => string | undefined

const NO_SETTINGS = struct({})

/** Decodes and resolves the settings of each controller. Anything wrong with them is an `InputError`. */
export function configure(
  runnables: readonly Runnable[],
  settings: SettingsByName,
  reader: ConfigReader,
): Loop[] {
  for (const runnable of runnables) asInput('', () => checkRunnable(runnable))
  const names = runnables.map(({ name }) => name)
  const twice = names.find((name, i) => names.indexOf(name) !== i)
  if (twice !== undefined) throw new InputError(`controller ${twice} is given twice`)
  const stray = Object.keys(settings).find((name) => !names.includes(name))
  if (stray !== undefined)
    throw new InputError(`config: unknown controller "${stray}" (known: ${names.join(', ')})`)
  const loops = runnables.flatMap((runnable) =>
    loopsOf(runnable, resolveConfig(runnable, member(settings, runnable.name), reader)),
  )
  // Two webhooks that clash are named by every verb.
  webhooksOf(loops)
  return loops
}

export function resolveConfig(runnable: Runnable, settings: unknown, reader: ConfigReader): unknown {
  const owner = membersOf(runnable).find((one) => one.config ?? one.resolve)
  const decoded = decodeStrictly(owner?.config ?? NO_SETTINGS, settings ?? {})
  if (decoded._tag === 'Left') throw new InputError(`config of ${runnable.name}: ${decoded.left.message}`)
  const answer = namingSettings(decoded.right, reader)
  try {
    return deepFreeze(owner?.resolve ? follow(owner.resolve(decoded.right), answer) : decoded.right)
  } catch (error) {
    throw new InputError(`config of ${runnable.name}: ${messageOf(error)}`, { cause: error })
  }
}

/** A file that cannot be read is reported with the setting that holds its path. */
function namingSettings(settings: unknown, reader: ConfigReader): ConfigReader {
  return (read) => {
    try {
      return reader(read)
    } catch (error) {
      if (read.type !== 'file' || !isRecord(settings)) throw error
      const key = Object.keys(settings).find((name) => settings[name] === read.path)
      throw key === undefined ? error : new Error(`${key}: ${messageOf(error)}`, { cause: error })
    }
  }
}

export function loopsOf(runnable: Runnable, config: unknown): Loop[] {
  return membersOf(runnable).map((definition) => {
    const member = definition === runnable ? undefined : definition.name
    const id = member === undefined ? runnable.name : `${runnable.name}/${member}`
    const uses = asInput(`${id}: `, () => checkUses(definition.uses(config)))
    const subject = definition.for
    if (subject !== 'singleton' && !kindUses([{ uses }]).some((use) => use.kind === subject)) {
      throw new InputError(
        `${id} is for ${subject.kind}, which is outside its uses: add reads(${subject.kind})`,
      )
    }
    if (
      subject !== 'singleton' &&
      kindUses([{ uses }]).some((use) => use.kind === subject && use.watch === false)
    )
      throw new InputError(
        `${id} is for ${subject.kind}, so that must be watched: leave { watch: false } out`,
      )
    const warnings = [...checkRunnable(definition), ...uses.flatMap(partsOf).flatMap(warningsOf)]
    return {
      controller: runnable.name,
      member,
      id,
      applier: shortenName(id.replace('/', '.')),
      definition,
      config,
      uses,
      warnings,
    }
  })
}

function partsOf(use: Use): object[] {
  if (use.type === 'grant') return [use]
  if (use.type === 'conversion') return [use, ...versionsOf(use)]
  return [use, use.type === 'system' ? use.system : use.kind]
}

/** The admissions and conversions of some controllers, each once. */
export const webhooksOf = (loops: readonly Pick<Loop, 'uses'>[]): Webhooks =>
  asInput('', () => webhooksIn(loops.flatMap(({ uses }) => uses)))

/** A mistake in a definition stops the start as any bad input does. */
function asInput<T>(prefix: string, check: () => T): T {
  try {
    return check()
  } catch (error) {
    throw error instanceof Misuse ? new InputError(prefix + error.message, { cause: error }) : error
  }
}
