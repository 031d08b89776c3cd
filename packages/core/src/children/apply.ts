import { shapeAt } from '../codec/project.js'
import { shapeOf } from '../codec/shape.js'
import { isRecord, member, type JsonObject } from '../json.js'
import { isBuiltIn } from '../kubernetes/crd.js'
import type { OwnerReference } from '../kubernetes/manifest.js'
import { controllerOf } from '../kubernetes/owners.js'
import { checkSubject, fail, guardOf, targetOf } from '../model/actions.js'
import type { Action, NewMetadata, Plan } from '../model/actions.js'
import type { Exactly } from '../model/exactly.js'
import { isGenerated } from '../model/generated.js'
import { formatKey } from '../model/key.js'
import type { Kind, KubeObject } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import { checkOptions, vital, type Signature } from '../model/options.js'
import { withWarnings } from '../model/warnings.js'
import { schemaOf } from '../schema/from-schema.js'
import { STATUS_OPTIONS, type ApplyStatusOptions } from './apply-status.js'
import { digestOf, intentOf, maskOf, withFieldsOf, type FieldMask } from './intent.js'
import { appliedTo, ownsAll, withoutEmptied, type FieldSet } from './ownership.js'
import { asGiven, holdsValues, refuseUndeclared } from './values.js'

/** Names fields of a `W`: `true` takes a field whole. Lists can only be taken whole. */
export type FieldsOf<W> = unknown extends W
  ? { readonly [field: string]: true | FieldsOf<unknown> }
  : W extends readonly unknown[]
    ? never
    : W extends object
      ? { readonly [K in keyof W]?: true | FieldsOf<NonNullable<W[K]>> }
      : never

/** Options of {@link apply}. */
export interface ApplyOptions<W = unknown> extends ApplyStatusOptions {
  /** Fields that are set at creation, and then left as they are, such as `{ spec: { serviceName: true } }`. Default: none. */
  readonly createOnly?: FieldsOf<W>
}

const isMask = (value: unknown): boolean =>
  isRecord(value) && Object.values(value).every((one) => one === true || one === undefined || isMask(one))

const OPTIONS: Signature<keyof ApplyOptions> = {
  known: {
    ...STATUS_OPTIONS.known,
    createOnly: vital({ expected: 'fields, such as { spec: { serviceName: true } }', is: isMask }),
  },
  refused: STATUS_OPTIONS.refused,
}

/**
 * Makes an object as desired, by server-side apply. The plan is empty when there is nothing to do.
 * A field that is no longer asked for is removed, one that others have changed is put back, and theirs stay.
 */
export function apply<T extends KubeObject, const O, W = unknown>(
  kind: Kind<T, never, W>,
  observed: NoInfer<T> | null,
  desired: unknown extends W ? O & { readonly metadata: NewMetadata } : Exactly<O, NoInfer<W>>,
  options?: ApplyOptions<NoInfer<W>>,
): Plan
export function apply(
  kind: Kind,
  observed: KubeObject | null,
  desired: { metadata: NewMetadata },
  options: ApplyOptions = {},
): Plan {
  const where = `apply of ${kind?.kind}`
  if (observed !== null) checkSubject('apply', kind, observed)
  checkSubject('apply', kind, desired)
  const warnings = checkOptions(where, options, OPTIONS)
  const target = targetOf(kind, desired.metadata)
  if (observed && formatKey(observed.metadata) !== formatKey(target))
    throw new Misuse(
      `${where}: ${formatKey(observed.metadata)} was observed, but ${formatKey(target)} is desired`,
    )

  const rival = observed && rivalOf(observed.metadata, desired.metadata)
  if (rival) return [fail(`${kind.kind} ${formatKey(target)} is controlled by ${rival.kind} ${rival.name}`)]

  const whole = intentOf(kind, desired)
  const createOnly = options.createOnly && maskOf(kind, options.createOnly as FieldMask, desired)
  const intent = createOnly ? withFieldsOf(whole, createOnly, undefined) : whole
  const digest = digestOf(kind.sensitive ? withoutContent(intent) : intent)
  if (kind.sensitive) refuseUndeclared(kind, shapeOf(kind.codec), comparedContent(intent))
  if (observed && isInPlace(kind, observed, intent, digest)) return []

  const { name, namespace } = target
  const fields = observed && !isBuiltIn(kind) ? appliedTo(observed).fields : undefined
  const content = observed ? (withoutEmptied(fields, intent) as JsonObject | undefined) : whole
  const metadata = { name, ...(namespace !== undefined && { namespace }), ...(whole.metadata as JsonObject) }
  const action: Action = {
    type: 'apply',
    target,
    guard: observed ? guardOf(observed) : {},
    object: { apiVersion: kind.apiVersion, kind: kind.kind, ...content, metadata },
    digest,
    ...(observed && createOnly && { createOnly: createOnly as JsonObject }),
    ...(observed && !appliedTo(observed).fields && { takeOverFrom: options.takeOverFrom ?? [] }),
  }
  return [withWarnings(action, warnings)]
}

/** The object's controller, if another is desired. An owner that has been recreated is no other. */
function rivalOf(present: NewMetadata, desired: NewMetadata): OwnerReference | undefined {
  const [now, wanted] = [controllerOf(present), controllerOf(desired)]
  return now && wanted && (now.kind !== wanted.kind || now.name !== wanted.name) ? now : undefined
}

function isInPlace(kind: Kind, observed: KubeObject, intent: JsonObject, digest: string): boolean {
  const { fields, digest: applied } = appliedTo(observed)
  // The server ignores a status here, if the kind has a subresource for it.
  const { status: _status, ...owned } = intent
  if (fields === undefined || applied !== digest || !isOwned(kind, fields, owned, digest)) return false
  const content = kind.sensitive ? comparedContent(owned) : {}
  return Object.keys(content).every((name) =>
    holdsValues(
      member(fields, `f:${name}`),
      owned[name],
      member(observed, name),
      shapeAt(shapeOf(kind.codec), observed, name),
      asGiven,
    ),
  )
}

// Most reconciles find a child as the last one did.
const lastOwned = new WeakMap<FieldSet, { readonly kind: Kind; readonly digest: string }>()

function isOwned(kind: Kind, fields: FieldSet, intent: JsonObject, digest: string): boolean {
  const last = lastOwned.get(fields)
  if (last?.kind === kind && last.digest === digest) return true
  if (!ownsAll(fields, intent, schemaOf(kind))) return false
  // The digest of a sensitive kind does not cover its values.
  if (!kind.sensitive) lastOwned.set(fields, { kind, digest })
  return true
}

/** The content of a sensitive kind that is compared by value. A generated value is whatever it is. */
function comparedContent({
  metadata: _metadata,
  type: _type,
  immutable: _immutable,
  ...content
}: JsonObject): JsonObject {
  const isFixed = (value: unknown): boolean => !isRecord(value) || !Object.values(value).every(isGenerated)
  return Object.fromEntries(Object.entries(content).filter(([, value]) => isFixed(value)))
}

/** All that may be known of a sensitive object: its metadata, and which keys it has. */
const withoutContent = (intent: JsonObject): JsonObject => {
  const compared = Object.entries(comparedContent(intent))
  const keys = compared.map(([name, value]) => [name, isRecord(value) ? Object.keys(value).sort() : null])
  return { ...intent, ...(Object.fromEntries(keys) as JsonObject) }
}
