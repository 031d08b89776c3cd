import * as t from 'io-ts'
import { optional, preserve, stringMap, struct, type Codec } from '../codec/struct.js'
import { checkCrdOptions, type CrdOptions } from '../crd/options.js'
import { isRecord } from '../json.js'
import type { OwnerReference } from '../kubernetes/manifest.js'
import { advise, checkOptions, expects, oneOf, required, vital } from './options.js'
import type { Expectation, Signature } from './options.js'
import { withWarnings } from './warnings.js'
import { someVersions } from './versions.js'

/** Whether the objects of a kind live in namespaces. */
export type Scope = 'Namespaced' | 'Cluster'

/**
 * The metadata that every observed object has. To see `annotations` or `generation` too,
 * declare them under `metadata` in the kind's codec.
 */
export type Metadata = {
  readonly name: string
  readonly namespace?: string
  readonly uid: string
  readonly resourceVersion: string
  readonly creationTimestamp?: string
  readonly deletionTimestamp?: string
  readonly labels?: Readonly<Record<string, string>>
  readonly finalizers?: readonly string[]
  readonly ownerReferences?: readonly OwnerReference[]
}

/** An observed object: its metadata and the declared fields. */
export type KubeObject = { readonly metadata: Metadata }

/** Gives the values under which a list can find an object. It must be pure. */
// Written as a method, so that a kind of a narrow object type still counts as a `Kind`.
export type Index<T> = { valuesOf(object: T): readonly string[] }['valuesOf']

/**
 * A resource type, and the part of it that a controller sees. Make one with {@link kind}.
 * `T` is what is read, `I` names the indexes, and `W` is what may be written, if that is known.
 */
export interface Kind<T extends KubeObject = KubeObject, I extends string = never, W = unknown> {
  /** Such as `v1` or `apps/v1`. */
  readonly apiVersion: string
  /** The versions to try, in order, where the server does not serve `apiVersion`. */
  readonly fallbackVersions?: readonly string[]
  /** Such as `Deployment`. */
  readonly kind: string
  /** The name in URLs and RBAC rules, such as `deployments`. */
  readonly plural: string
  /** Whether its objects live in namespaces. */
  readonly scope: Scope
  /** The second cluster that it lives in, if any. */
  readonly cluster?: string
  /** Whether its content is kept out of logs, plans and journals. */
  readonly sensitive: boolean
  /** The declared fields, with the standard metadata. */
  readonly codec: Codec<T>
  /** The indexes, by name. */
  readonly indexes: Readonly<Record<I, Index<T>>>
  /** Present if the kind is the operator's own. */
  readonly crd?: CrdOptions
  /** Never set. It carries the type of what may be written. */
  readonly written?: W
}

/** The type of a kind's observed objects. */
export type ObjectOf<K extends Kind> = K extends Kind<infer T> ? T : never

/** The type of what may be written of a kind: a whole object. It is `unknown` for a kind declared by hand. */
export type WrittenOf<K extends Kind> = K extends Kind<KubeObject, never, infer W> ? W : never

/** An object with these fields and the standard metadata of this scope. */
export type WithMetadata<F, S extends Scope> = F & {
  readonly metadata: S extends 'Namespaced' ? Metadata & { readonly namespace: string } : Metadata
}

/** The argument of {@link kind}. */
export interface KindOptions<F, S extends Scope, I extends string> {
  /** Such as `v1` or `apps/v1`. */
  readonly apiVersion: string
  /**
   * Further versions of the group, such as `['v1beta2']`, in which the declared fields are the same.
   * They are tried in order where the server does not serve `apiVersion`. Default: none.
   */
  readonly fallbackVersions?: readonly string[]
  /** Such as `Deployment`. */
  readonly kind: string
  /** The name in URLs and RBAC rules, such as `deployments`. */
  readonly plural: string
  /** Whether its objects live in namespaces. */
  readonly scope: S
  /** The fields to see besides the standard {@link Metadata}. Nothing else is cached. Default: none. */
  readonly codec?: Codec<F>
  /** A named second cluster. Where none of that name is given, the main one stands in. Default: the main one. */
  readonly cluster?: string
  /** Keeps the content out of logs, plans and journals. Secrets always are. Default: false. */
  readonly sensitive?: boolean
  /** Ways to list objects without looking at all of them. Default: none. */
  readonly indexes?: Readonly<Record<I, (object: WithMetadata<F, S>) => readonly string[]>>
  /** Makes the kind the operator's own, even if empty: its CRD prunes unknown fields. Default: it is another's. */
  readonly crd?: CrdOptions
}

const ownerReference = struct({
  apiVersion: t.string,
  kind: t.string,
  name: t.string,
  uid: t.string,
  controller: optional(t.boolean),
  blockOwnerDeletion: optional(t.boolean),
})

const standardFields = struct({
  metadata: struct({
    name: t.string,
    namespace: optional(t.string),
    uid: t.string,
    resourceVersion: t.string,
    creationTimestamp: optional(t.string),
    deletionTimestamp: optional(t.string),
    labels: optional(stringMap),
    finalizers: optional(t.array(t.string)),
    ownerReferences: optional(t.array(preserve(ownerReference))),
  }),
})

export const aScope = oneOf('Namespaced', 'Cluster')

export const aKind: Expectation = {
  expected: 'what kind() makes',
  is: (value) => isRecord(value) && typeof value.plural === 'string' && value.codec !== undefined,
}

const KIND_OPTIONS: Signature<keyof KindOptions<unknown, Scope, string>> = {
  known: {
    apiVersion: required(expects.name),
    fallbackVersions: someVersions,
    kind: required(expects.name),
    plural: required(expects.name),
    scope: required(aScope),
    codec: vital(expects.codec),
    cluster: vital(expects.string),
    sensitive: vital(expects.boolean),
    indexes: expects.functions,
    crd: vital(expects.object),
  },
  refused: {
    ...advise(['secret', 'isSensitive', 'redact'], 'write sensitive: true'),
    ...advise(['namespace', 'namespaces'], 'give { namespaces } to its entry of uses'),
    ...advise(['selector', 'labelSelector'], 'give { selector } to list, or to its entry of uses'),
  },
}

/** Declares a resource type, and which of its fields a controller sees. */
export function kind<S extends Scope, F = unknown, I extends string = never>(
  options: KindOptions<F, S, I>,
): Kind<WithMetadata<F, S>, I> {
  const warnings = checkOptions(`kind ${options?.kind ?? ''}`.trim(), options, KIND_OPTIONS)
  const { apiVersion, fallbackVersions, kind, plural, scope, cluster, codec, indexes = {} } = options
  if (options.crd) checkCrdOptions(`kind ${kind}: crd`, apiVersion, options.crd)
  const whole: Codec = codec ? t.intersection([standardFields, codec as t.Mixed]) : standardFields
  const declared = {
    apiVersion,
    ...(fallbackVersions?.length ? { fallbackVersions } : {}),
    kind,
    plural,
    scope,
    ...(cluster === undefined ? {} : { cluster }),
    sensitive: options.sensitive === true || (apiVersion === 'v1' && kind === 'Secret'),
    ...(options.crd && { crd: options.crd }),
    codec: whole as Codec<WithMetadata<F, S>>,
    indexes: indexes as Record<I, Index<WithMetadata<F, S>>>,
  }
  return withWarnings(declared, warnings)
}

/** Whether a kind sees more than the standard metadata. */
export const declaresFields = ({ codec }: Kind): boolean => codec !== standardFields

/** The API group of an `apiVersion`: `apps` for `apps/v1`, and empty for `v1`. */
export const apiGroup = (apiVersion: string): string =>
  apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0))
