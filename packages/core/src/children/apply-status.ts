import { shapeAt } from '../codec/project.js'
import { shapeOf } from '../codec/shape.js'
import { isList, member, type JsonObject } from '../json.js'
import { isBuiltIn } from '../kubernetes/crd.js'
import { checkSubject, guardOf, targetOf } from '../model/actions.js'
import type { Action, Patch, Plan, StatusOf } from '../model/actions.js'
import type { Exactly } from '../model/exactly.js'
import type { Kind, KubeObject } from '../model/kind.js'
import { advise, checkArgument, checkOptions, expects, vital, type Signature } from '../model/options.js'
import { withWarnings } from '../model/warnings.js'
import { schemaOf } from '../schema/from-schema.js'
import { normalized } from './intent.js'
import { appliedTo, elementsOf, identifies, ownsAll, withoutEmptied, type FieldSet } from './ownership.js'
import { asBuiltIn, asGiven, holdsValues, ownsOnly, refuseUndeclared } from './values.js'

/** Options of {@link applyStatus}. */
export interface ApplyStatusOptions {
  /**
   * The field managers of an earlier controller, whose fields the first apply takes over. Those of purekube's own
   * writes, and of whoever set the owner reference, are found without being named. Default: none.
   */
  readonly takeOverFrom?: readonly string[]
}

export const STATUS_OPTIONS: Signature<keyof ApplyStatusOptions> = {
  known: { takeOverFrom: vital(expects.strings) },
  refused: {
    ...advise(['fieldManager', 'manager', 'fieldOwner'], "the controller's name is its field manager"),
    force: 'an apply always takes the fields that it names',
    dryRun: 'use plan to see what would be applied',
  },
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
  const { statusFields } = appliedTo(observed)
  const fields = member(statusFields, 'f:status')
  const found = member(observed, 'status')
  const schema = schemaOf(kind)?.properties?.status
  const status = normalized(
    withoutOthersConditions(kind, desired as Conditions, found as Conditions, fields),
  ) as JsonObject
  const shape = shapeOf(kind.codec)
  const isEmpty = Object.keys(status).length === 0
  refuseUndeclared(kind, shape, isEmpty ? {} : { status })
  if (fields === undefined && isEmpty) return []
  const isInPlace =
    ownsAll(fields, status, schema) &&
    ownsOnly(fields, status) &&
    holdsValues(
      fields,
      status,
      found,
      shapeAt(shape, observed, 'status'),
      isBuiltIn(kind) ? asBuiltIn : asGiven,
    )
  if (isInPlace) return []
  const action: Action = {
    type: 'applyStatus',
    target: targetOf(kind, observed.metadata),
    guard: guardOf(observed),
    status: isBuiltIn(kind) ? status : ((withoutEmptied(fields, status) ?? {}) as JsonObject),
    ...(!statusFields && { takeOverFrom: options.takeOverFrom ?? [] }),
  }
  return [withWarnings(action, warnings)]
}

type Conditions = { readonly conditions?: readonly unknown[] }

/** `setCondition` hands back everyone's conditions. Where they are owned one by one, those that it left alone stay theirs. */
function withoutOthersConditions(
  kind: Kind,
  desired: Conditions,
  found: Conditions | undefined,
  fields: FieldSet | undefined,
): object {
  const own = elementsOf(fields?.['f:conditions'] ?? {}).map(identifies)
  const listType =
    schemaOf(kind)?.properties?.status?.properties?.conditions?.['x-kubernetes-list-type'] ??
    (kind.crd && shapeAt(shapeAt(shapeOf(kind.codec), {}, 'status'), {}, 'conditions')?.constraints?.listType)
  if (!isList(desired.conditions) || (own.length === 0 && listType !== 'map')) return desired
  const isTheirs = (item: unknown): boolean =>
    found?.conditions?.includes(item) === true && !own.some((is) => is(item))
  return { ...desired, conditions: desired.conditions.filter((item) => !isTheirs(item)) }
}
