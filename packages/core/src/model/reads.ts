import type { Either } from 'fp-ts/lib/Either.js'
import type { Decoded } from '../codec/struct.js'
import { isList, isRecord } from '../json.js'
import type { LabelSelector } from '../kubernetes/selectors.js'
import type { ObjectName } from './key.js'
import { aKind, type Kind, type KubeObject } from './kind.js'
import { Misuse } from './misuse.js'
import { advise, checkArgument, checkOptions, expects, vital } from './options.js'
import type { Expectation, Signature } from './options.js'
import type { WithSecretKeyRefs } from './secret-key-ref.js'
import type { Queries, System, SystemRequest } from './system.js'
import { withWarnings } from './warnings.js'

/** One read, as data. Later releases may add types. */
export type Read =
  | {
      readonly type: 'get'
      readonly kind: Kind
      readonly namespace?: string
      readonly name: string
      readonly fresh: boolean
      /** Whether an object that does not decode arrives as a value. */
      readonly lenient: boolean
    }
  | {
      readonly type: 'list'
      readonly kind: Kind
      readonly namespace?: string
      readonly selector?: LabelSelector
      readonly index?: { readonly name: string; readonly value: string }
      readonly fresh: boolean
      /** Whether an object that does not decode arrives as a value. */
      readonly lenient: boolean
    }
  | { readonly type: 'served'; readonly kind: Kind }
  | ({ readonly type: 'ask' } & SystemRequest)
  | { readonly type: 'now' }

/** A description of reads that ends in a `T`. It performs none: inside another, use it with `yield*`. */
export type Observation<T> = Generator<Read, T, unknown>

/** Why a query got no answer. */
export interface Failure {
  /** One line that may be shown to users. */
  readonly message: string
}

/** An object that exists, but does not fit its kind's codec. */
export interface Undecodable extends Failure {
  /** Empty for a cluster-scoped object. */
  readonly namespace: string
  /** The object's name. */
  readonly name: string
}

/** Options of {@link get}. */
export interface GetOptions {
  /** Reads from the API server, for a decision that a stale cache would make destructive. Default: false. */
  readonly fresh?: boolean
}

/** Options of {@link list}. An object must meet all that are given. */
export interface ListOptions<I extends string = never> extends GetOptions {
  /** Default: every namespace that the controller watches. */
  readonly namespace?: string
  /** Default: any labels. */
  readonly selector?: LabelSelector
  /** One of the kind's indexes, and the value to look up. Default: none. */
  readonly index?: readonly [name: I, value: string]
}

// A read without its `yield*` leaves no other trace. It serves only to report that mistake.
let readsMade = 0

export const readsMadeSoFar = (): number => readsMade

function* yielding<T>(read: Read): Observation<T> {
  return (yield read) as T
}

function perform<T>(read: Read): Observation<T> {
  readsMade++
  return yielding(read)
}

const namespaceIn = (kind: Kind, namespace: string | undefined): string | undefined =>
  kind.scope === 'Namespaced' ? namespace : undefined

const GET_OPTIONS: Signature<keyof GetOptions> = {
  known: { fresh: vital(expects.boolean) },
  refused: advise(['live', 'uncached', 'noCache', 'consistent'], 'write { fresh: true }'),
}

const LIST_OPTIONS: Signature<keyof ListOptions> = {
  known: {
    ...GET_OPTIONS.known,
    namespace: vital(expects.string),
    // The runtime checks it, since it knows whether the API server will see it.
    selector: vital(expects.anything),
    index: vital({
      expected: `a name and a value, such as ['host', 'a']`,
      is: (value) => value === false || (isList(value) && value.length === 2 && expects.strings.is(value)),
    }),
  },
  refused: {
    ...GET_OPTIONS.refused,
    ...advise(
      ['labelSelector', 'labels', 'label', 'matchLabels', 'matchingLabels', 'matchExpressions'],
      'write { selector: { matchLabels, matchExpressions } }',
    ),
    ...advise(
      ['fieldSelector', 'fields', 'filter', 'where', 'names', 'owner', 'limit'],
      'use an index, or filter the result',
    ),
    ...advise(['ns', 'namespaces', 'inNamespace'], 'write { namespace }, with one list for each'),
  },
}

const anObjectName: Expectation = {
  expected: '{ namespace, name }, with strings',
  // An absent name, as of an optional reference, finds nothing.
  is: (value) =>
    isRecord(value) &&
    'name' in value &&
    typeof (value.name ?? '') === 'string' &&
    typeof (value.namespace ?? '') === 'string',
}

function getRead(kind: Kind, id: ObjectName, options: GetOptions, lenient: boolean): Read {
  checkArgument('get', 'the first argument', kind, aKind)
  const where = `get of ${kind.kind}`
  checkArgument(where, 'the second argument', id, anObjectName)
  if ('fresh' in id) throw new Misuse(`${where}: { fresh } is the third argument`)
  const warnings = checkOptions(where, options, GET_OPTIONS)
  const namespace = namespaceIn(kind, id.namespace)
  const fresh = options.fresh ?? false
  return withWarnings({ type: 'get', kind, namespace, name: id.name, fresh, lenient }, warnings)
}

function checkListOptions(where: string, options: ListOptions<string>): string[] {
  // An object's metadata serves for its namespace, and its labels are not meant as a selector.
  const isMetadata = isRecord(options) && 'uid' in options
  const warnings = checkOptions(where, isMetadata ? { ...options, labels: undefined } : options, LIST_OPTIONS)
  // With nothing that it knows, as in a map of labels, the list would be of everything.
  if (warnings.length > 0 && !Object.keys(LIST_OPTIONS.known).some((name) => name in options)) {
    throw new Misuse(
      `${where}: unknown option "${Object.keys(options)[0]}": write { namespace, selector: { matchLabels }, index }`,
    )
  }
  return warnings
}

function listRead(kind: Kind, options: ListOptions<string>, lenient: boolean): Read {
  checkArgument('list', 'the first argument', kind, aKind)
  const warnings = checkListOptions(`list of ${kind.kind}`, options)
  const read: Read = {
    type: 'list',
    kind,
    namespace: namespaceIn(kind, options.namespace),
    selector: options.selector,
    index: options.index ? { name: options.index[0], value: options.index[1] } : undefined,
    fresh: options.fresh ?? false,
    lenient,
  }
  return withWarnings(read, warnings)
}

/** One object, or `null` when there is none. An object that does not decode fails the reconcile. */
export const get = <T extends KubeObject>(
  kind: Kind<T>,
  name: ObjectName,
  options: GetOptions = {},
): Observation<T | null> => perform(getRead(kind, name, options, false))

/** Objects by namespace and then name. One that does not decode fails the reconcile. */
export const list = <T extends KubeObject, I extends string = never>(
  kind: Kind<T, I>,
  options: ListOptions<NoInfer<I>> = {},
): Observation<readonly T[]> => perform(listRead(kind, options, false))

/** Like {@link get}, but an object that does not decode arrives as a `Left`. */
export const tryGet = <T extends KubeObject>(
  kind: Kind<T>,
  name: ObjectName,
  options: GetOptions = {},
): Observation<Either<Undecodable, T> | null> => perform(getRead(kind, name, options, true))

/** Like {@link list}, but each object that does not decode arrives as a `Left`. */
export const tryList = <T extends KubeObject, I extends string = never>(
  kind: Kind<T, I>,
  options: ListOptions<NoInfer<I>> = {},
): Observation<readonly Either<Undecodable, T>[]> => perform(listRead(kind, options, true))

/** Whether the cluster serves a kind that `uses` calls `optional`. The key is woken when that changes. */
export function served(kind: Kind): Observation<boolean> {
  checkArgument('served', 'the argument', kind, aKind)
  return perform({ type: 'served', kind })
}

/** Reads from an outside system. A failure arrives as a `Left`. The answer wakes nothing: requeue to look again. */
export const ask = <Q extends Queries, N extends keyof Q & string>(
  system: System<Q>,
  name: N,
  input: Decoded<Q[N]['input']> | WithSecretKeyRefs<Decoded<Q[N]['input']>>,
): Observation<Either<Failure, Decoded<Q[N]['answer']>>> =>
  perform({ type: 'ask', system: system.name, name, input })

/** Milliseconds since the epoch. It is the only source of time, and it wakes nothing. */
export const now = (): Observation<number> => perform({ type: 'now' })
