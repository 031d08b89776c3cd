import { member } from '../json.js'
import type { Exactly } from '../model/exactly.js'
import type { Kind, KubeObject, Metadata } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import { readable, schemaKind, schemaOf } from './from-schema.js'
import type { Schema } from './schema.js'

/** Names some fields of a `T`. `true` takes a field whole, and a list is named as one of its items is. */
export type FieldSelection<T> = T extends readonly (infer Item)[]
  ? FieldSelection<Item>
  : T extends object
    ? { readonly [K in keyof T]?: true | FieldSelection<T[K]> }
    : never

/** The fields of a `T` that a {@link FieldSelection} names. */
export type Selected<T, S> = S extends true
  ? T
  : T extends readonly (infer Item)[]
    ? readonly Selected<Item, S>[]
    : T extends object
      ? string extends keyof T
        ? { readonly [K in keyof S]?: Selected<T[K & keyof T], S[K]> }
        : { readonly [K in keyof T as K & keyof S]: Selected<T[K], S[K & keyof S]> }
      : T

/** An object with the selected fields, and the standard metadata. */
export type SelectedObject<T extends KubeObject, S> = Selected<T, S> & {
  readonly metadata: Pick<T['metadata'], keyof Metadata>
}

/** Options of {@link only}. */
export interface OnlyOptions<T, I extends string> {
  /** A named second cluster. Default: that of the kind. */
  readonly cluster?: string
  /** Versions to use where the kind's own is not served, as for {@link kind}. Default: those of the kind. */
  readonly fallbackVersions?: readonly string[]
  /** Keeps the content out of logs, plans and journals. Default: as for the kind. */
  readonly sensitive?: boolean
  /** Ways to list objects without looking at all of them. Default: none. */
  readonly indexes?: Readonly<Record<I, (object: T) => readonly string[]>>
}

/**
 * A generated kind of which only some fields are read and cached, besides the standard metadata.
 * All of its fields may still be written.
 */
export function only<T extends KubeObject, W, const S, I extends string = never>(
  kind: Kind<T, never, W>,
  fields: Exactly<S, NoInfer<FieldSelection<T>>>,
  options: OnlyOptions<NoInfer<SelectedObject<T, S>>, I> = {},
): Kind<SelectedObject<T, S>, I, W> {
  const whole = schemaOf(kind)
  if (!whole) throw new Misuse(`only takes a generated kind: narrow ${kind.kind} in its own codec`)
  const { metadata = {}, ...rest } = fields as Selection
  const selection = { ...rest, metadata: metadata === true ? metadata : beyondStandard(metadata) }
  const read = select(readable(whole), selection, kind.kind)
  const { apiVersion, plural, scope, cluster, sensitive, fallbackVersions } = kind
  const narrowed = schemaKind(
    {
      apiVersion,
      kind: kind.kind,
      plural,
      scope,
      cluster,
      sensitive,
      fallbackVersions,
      ...(options as OnlyOptions<unknown, I>),
    },
    () => whole,
    () => read,
  )
  return narrowed as Kind<SelectedObject<T, S>, I, W>
}

interface Selection {
  readonly [field: string]: true | Selection
}

const STANDARD: Readonly<Record<keyof Metadata, true>> = {
  name: true,
  namespace: true,
  uid: true,
  resourceVersion: true,
  creationTimestamp: true,
  deletionTimestamp: true,
  labels: true,
  finalizers: true,
  ownerReferences: true,
}

const beyondStandard = (metadata: Selection): Selection =>
  Object.fromEntries(Object.entries(metadata).filter(([name]) => !Object.hasOwn(STANDARD, name)))

function select(schema: Schema, selection: true | Selection, path: string): Schema {
  if (selection === true) return schema
  if (typeof selection !== 'object') throw new Misuse(`only: give true or an object for ${path}`)
  if (schema.items) return { ...schema, items: select(schema.items, selection, path) }
  const anyField = schema['x-kubernetes-preserve-unknown-fields'] ? ANY : undefined
  const fields = Object.entries(selection).map(([name, inner]): [string, Schema] => {
    const field = member(schema.properties, name) ?? schema.additionalProperties ?? anyField
    if (!field || name in Object.prototype) throw new Misuse(`only: ${path} has no field "${name}"`)
    return [name, select(field, inner, `${path}.${name}`)]
  })
  const { nullable, required } = schema
  return { type: 'object', nullable, required, properties: Object.fromEntries(fields) }
}

const ANY: Schema = { 'x-kubernetes-preserve-unknown-fields': true }
