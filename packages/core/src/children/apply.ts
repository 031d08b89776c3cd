import { findUndeclared, formatPath, shapeAt } from '../codec/project.js'
import { shapeOf, type Shape } from '../codec/shape.js'
import { isRecord, member, type JsonObject } from '../json.js'
import { isBuiltIn } from '../kubernetes/crd.js'
import { hashOf } from '../kubernetes/digest.js'
import { checkSubject, guardOf, targetOf } from '../model/actions.js'
import type { Action, NewMetadata, Patch, Plan, StatusOf } from '../model/actions.js'
import type { Exactly } from '../model/exactly.js'
import { isGenerated } from '../model/generated.js'
import { formatKey } from '../model/key.js'
import type { Kind, KubeObject } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import { advise, checkArgument, checkOptions, expects, vital, type Signature } from '../model/options.js'
import { withWarnings } from '../model/warnings.js'
import { schemaOf } from '../schema/from-schema.js'
import { intentOf, normalized, withFieldsOf, type FieldMask } from './intent.js'
import { appliedTo, hasLostEntry, ownsAll, withoutEmptied } from './ownership.js'
import { holdsValues } from './values.js'

/** Names fields of a `W`: `true` takes a field whole. Lists can only be taken whole. */
export type FieldsOf<W> = unknown extends W
  ? { readonly [field: string]: true | FieldsOf<unknown> }
  : W extends readonly unknown[]
    ? never
    : W extends object
      ? { readonly [K in keyof W]?: true | FieldsOf<NonNullable<W[K]>> }
      : never

/** Options of {@link applyStatus}. */
export interface ApplyStatusOptions {
  /**
   * The field managers of an earlier controller, whose fields the first apply takes over. Those of purekube's own
   * writes, and of whoever set the owner reference, are found without being named. Default: none.
   */
  readonly takeOverFrom?: readonly string[]
}

/** Options of {@link apply}. */
export interface ApplyOptions<W = unknown> extends ApplyStatusOptions {
  /** Fields that are set at creation, and then left as they are, such as `{ spec: { serviceName: true } }`. Default: none. */
  readonly createOnly?: FieldsOf<W>
}

const isMask = (value: unknown): boolean =>
  isRecord(value) && Object.values(value).every((one) => one === true || isMask(one))

const STATUS_OPTIONS: Signature<keyof ApplyStatusOptions> = {
  known: { takeOverFrom: vital(expects.strings) },
  refused: {
    ...advise(['fieldManager', 'manager', 'fieldOwner'], "the controller's name is its field manager"),
    force: 'an apply always takes the fields that it names',
    dryRun: 'use plan to see what would be applied',
  },
}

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

  const whole = intentOf(kind, desired)
  const createOnly = options.createOnly as FieldMask | undefined
  const intent = createOnly ? withFieldsOf(whole, createOnly, undefined) : whole
  const digest = hashOf(kind.sensitive ? withoutContent(intent) : intent)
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

function isInPlace(kind: Kind, observed: KubeObject, intent: JsonObject, digest: string): boolean {
  const { fields, digest: applied } = appliedTo(observed)
  // The server ignores a status here, if the kind has a subresource for it.
  const { status: _status, ...owned } = intent
  if (fields === undefined || applied !== digest || !ownsAll(fields, owned, schemaOf(kind))) return false
  if (!isBuiltIn(kind) && hasLostEntry(fields, owned, observed)) return false
  const content = kind.sensitive ? comparedContent(owned) : {}
  return Object.keys(content).every((name) =>
    holdsValues(
      member(fields, `f:${name}`),
      owned[name],
      member(observed, name),
      shapeAt(shapeOf(kind.codec), observed, name),
    ),
  )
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

/** Like {@link apply}, for the status subresource. The fields are those inside `status`, and must be declared. */
export function applyStatus<T extends KubeObject, W = unknown, const O = Patch<StatusOf<W>>>(
  kind: Kind<T, never, W>,
  observed: NoInfer<T>,
  desired: unknown extends W ? NoInfer<Patch<StatusOf<T>>> : Exactly<O, NoInfer<Patch<StatusOf<W>>>>,
  options?: ApplyStatusOptions,
): Plan
export function applyStatus(
  kind: Kind,
  observed: KubeObject,
  desired: unknown,
  options: ApplyStatusOptions = {},
): Plan {
  checkSubject('applyStatus', kind, observed)
  checkArgument(`applyStatus of ${kind.kind}`, 'the status', desired, expects.object)
  const warnings = checkOptions(`applyStatus of ${kind.kind}`, options, STATUS_OPTIONS)
  const status = normalized(desired) as JsonObject
  const shape = shapeOf(kind.codec)
  const isEmpty = Object.keys(status).length === 0
  refuseUndeclared(kind, shape, isEmpty ? {} : { status })
  const { statusFields } = appliedTo(observed)
  const fields = member(statusFields, 'f:status')
  if (fields === undefined && isEmpty) return []
  const found = member(observed, 'status')
  const schema = schemaOf(kind)?.properties?.status
  if (
    ownsAll(fields, status, schema) &&
    holdsValues(fields, status, found, shapeAt(shape, observed, 'status'))
  )
    return []
  const action: Action = {
    type: 'applyStatus',
    target: targetOf(kind, observed.metadata),
    guard: guardOf(observed),
    status: isBuiltIn(kind) ? status : ((withoutEmptied(fields, status) ?? {}) as JsonObject),
    ...(!statusFields && { takeOverFrom: options.takeOverFrom ?? [] }),
  }
  return [withWarnings(action, warnings)]
}

// A field that the cache drops would look missing for ever.
function refuseUndeclared(kind: Kind, shape: Shape, value: JsonObject): void {
  const path = findUndeclared(shape, value)
  if (path)
    throw new Misuse(
      `cannot apply ${formatPath(path)}: it is compared by value, so ${kind.kind} must be read with it`,
    )
}
