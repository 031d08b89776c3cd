import type { Codec } from '../codec/struct.js'
import { isList, isRecord } from '../json.js'
import type { Plan } from './actions.js'
import type { Resolution } from './config.js'
import type { Key } from './key.js'
import { aKind, type Kind } from './kind.js'
import { Misuse } from './misuse.js'
import {
  advise,
  checkArgument,
  checkOptions,
  expects,
  oneOf,
  required,
  vital,
  type Signature,
} from './options.js'
import type { Observation } from './reads.js'
import type { Use } from './uses.js'

/** What to read for a key, and what to do about it. Make one with {@link controller}. */
export interface Controller<Observed = unknown, Settings = unknown, Config = Settings> {
  /** A DNS label. It names the controller in config files, logs and metrics. */
  readonly name: string
  /** One key for each object of a kind, or a single key that runs at start. */
  readonly for: Kind | 'singleton'
  /** The codec of its settings. An unknown key is an error. Default: there are none. */
  readonly config?: Codec<Settings>
  /** Gives up on a key after this many failed retries in a row, until something wakes it. Default: never. */
  readonly maxRetries?: number
  /**
   * What follows when the server's schema lacks a declared field, or types it differently. With `fatal`, neither
   * this controller nor any other of its group runs until the schema fits. Default: `warn`.
   */
  readonly schemaMismatch?: 'warn' | 'fatal'
  /** Turns the settings into the config, once, at start. Default: the settings are the config. */
  resolve?(settings: Settings): Resolution<Config>
  /** Everything that it reads and writes. Watches and RBAC derive from this, and all else is refused. */
  uses(config: Config): readonly Use[]
  /** Describes the reads for a key, and returns plain JSON. A change to what it read wakes the key. */
  observe(key: Key, config: Config): Observation<Observed>
  /** The pure function from what was observed to what should be done. */
  reconcile(observed: Observed): Plan
}

/** Controllers that run under one name and share their settings. Make one with {@link group}. */
export interface Group {
  /** A DNS label. It names the group in config files, logs and metrics. */
  readonly name: string
  /** One for each key space. */
  readonly members: readonly Controller[]
}

/** A controller or a group: whatever can be run, planned or checked. */
export type Runnable = Controller | Group

/** What an `observe` function returns. */
export type ObservedOf<F> = F extends (...args: never[]) => Observation<infer Observed> ? Observed : never

/** Makes a forgotten `yield*` a type error that names the field. */
export type ReadsPerformed<Observed> = {
  [K in keyof Observed]-?: [Observed[K]] extends [never]
    ? never
    : Observed[K] extends Observation<unknown>
      ? K
      : never
}[keyof Observed] extends infer Forgotten extends string
  ? [Forgotten] extends [never]
    ? unknown
    : { readonly [K in `observe lacks a yield* before the read of "${Forgotten}"`]: never }
  : unknown

function checkName(name: string): void {
  if (typeof name !== 'string' || !/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name)) {
    throw new Misuse(`"${name}" cannot name a controller: use up to 63 lower-case letters, digits and dashes`)
  }
}

const DEFINITION: Signature<keyof Controller> = {
  known: {
    name: required(expects.string),
    for: required({
      expected: `a kind or 'singleton'`,
      is: (value) => value === 'singleton' || aKind.is?.(value) === true,
    }),
    config: vital(expects.codec),
    maxRetries: expects.amount,
    schemaMismatch: vital(oneOf('warn', 'fatal')),
    resolve: vital(expects.function),
    uses: required({ ...expects.function, expected: 'a function, such as () => [reads(Kind)]' }),
    observe: required(expects.function),
    reconcile: required(expects.function),
  },
  refused: {
    ...advise(['namespace', 'namespaces'], 'give { namespaces } to the entries of uses'),
    ...advise(['selector', 'labelSelector'], 'give { selector } to the entries of uses'),
    ...advise(['filter', 'predicate'], 'test the object in reconcile'),
  },
}

/** Throws a `Misuse` for what is no controller or group, and returns the warnings about one. */
export function checkRunnable(runnable: Runnable): string[] {
  checkArgument('controllers', 'each', runnable, { ...expects.object, expected: 'a controller or a group' })
  return membersOf(runnable).flatMap((one) =>
    checkOptions(`controller ${one.name ?? ''}`.trim(), one, DEFINITION),
  )
}

/** Defines a controller. */
export function controller<Observed, Settings = Record<string, never>, Config = Settings>(
  definition: Controller<Observed, Settings, Config> & NoInfer<ReadsPerformed<Observed>>,
): Controller<Observed, Settings, Config> {
  checkRunnable(definition)
  checkName(definition.name)
  return definition
}

/** Joins the controllers of one job. Those that have settings must share their `config` and `resolve`. */
export function group(name: string, members: readonly Controller[]): Group {
  checkName(name)
  checkArgument(`group ${name}`, 'the members', members, {
    expected: 'a list of controllers',
    is: (value) => isList(value) && value.every((one) => isRecord(one) && 'reconcile' in one),
  })
  if (members.length === 0 || new Set(members.map((one) => one.name)).size < members.length) {
    throw new TypeError(`group ${name} needs members, each with a name of its own`)
  }
  const [first, ...others] = members.filter((one) => one.config !== undefined)
  if (others.some((one) => one.config !== first?.config || one.resolve !== first?.resolve)) {
    throw new TypeError(`the members of group ${name} must share one config and one resolve`)
  }
  return { name, members }
}

export const membersOf = (runnable: Runnable): readonly Controller[] =>
  'members' in runnable ? runnable.members : [runnable]
