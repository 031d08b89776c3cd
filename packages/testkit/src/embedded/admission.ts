import {
  apiGroup,
  matchesSelector,
  type Admission,
  type AdmissionOperation,
  type Manifest,
} from '@purekube/core'
import { admissionId, mutateObject, validateObject, type Denial } from '@purekube/core/internal/webhooks'
import { isLeft, right } from 'fp-ts/lib/Either.js'
import type { Address, Reply } from './address.js'
import { ConvertingStore } from './converting-store.js'
import { refusal, type Refusal } from './errors.js'
import { received, withMembers } from './json.js'
import { normalizeMetadata } from './metadata.js'
import { isNamespace } from './namespaces.js'

/** Passes an object that is being created or updated through each `mutate`, defaulting it before and after. */
export function mutate(address: Address, object: Manifest, old: Manifest | undefined): Reply {
  const { type, strategy } = address
  const operation = old ? 'UPDATE' : 'CREATE'
  let current = object
  for (const admission of address.admissions?.entries ?? []) {
    if (!admission.mutate || !applies(admission, address, operation, current, old)) continue
    const normal = (strategy.normalize?.(current) ?? current) as Manifest
    const reply = ask(mutateObject, admission, address, operation, normal, old)
    if (isLeft(reply)) return reply
    const mutated = inVersion(address, received(reply.right), type)
    const metadata = normalizeMetadata(mutated.metadata)
    if (typeof metadata === 'string') {
      const message = `mutate of ${type.kind} gave metadata.${metadata} the wrong type`
      return denied(admission, address, { code: 500, message, causes: [] })
    }
    current = withMembers(mutated, { metadata })
  }
  return right(current)
}

/** The first denial by a `validate`. */
export function denial(
  address: Address,
  operation: AdmissionOperation,
  object: Manifest,
  old: Manifest | undefined,
): Refusal | undefined {
  for (const admission of address.admissions?.entries ?? []) {
    if (!admission.validate || !applies(admission, address, operation, object, old)) continue
    const reply = ask(validateObject, admission, address, operation, object, old)
    if (isLeft(reply)) return reply
  }
  return undefined
}

function applies(
  { kind, operations, objectSelector, namespaceSelector }: Admission,
  address: Address,
  operation: AdmissionOperation,
  object: Manifest,
  old: Manifest | undefined,
): boolean {
  const { type, store } = address
  const isEquivalent =
    kind.plural === type.plural &&
    apiGroup(kind.apiVersion) === apiGroup(type.apiVersion) &&
    (kind.apiVersion === type.apiVersion ||
      (store instanceof ConvertingStore && store.stored(kind).apiVersion === store.stored(type).apiVersion))
  if (!isEquivalent || !operations.includes(operation)) return false
  const isSelected = (one: Manifest | undefined): boolean =>
    one !== undefined && matchesSelector(objectSelector ?? {}, one.metadata.labels)
  if (!isSelected(object) && !isSelected(old)) return false

  const name = isNamespace(object) ? object.metadata.name : address.namespace
  if (!namespaceSelector || name === undefined) return true
  const namespace = isNamespace(object) ? object : store.find(NAMESPACES, undefined, name)
  return matchesSelector(namespaceSelector, {
    ...namespace?.metadata.labels,
    'kubernetes.io/metadata.name': name,
  })
}

const NAMESPACES = { apiVersion: 'v1', plural: 'namespaces' }

const inVersion = ({ store }: Address, object: Manifest, to: typeof NAMESPACES): Manifest =>
  store instanceof ConvertingStore ? store.convert(object, to) : object

function ask(
  answer: typeof mutateObject,
  admission: Admission,
  address: Address,
  operation: AdmissionOperation,
  object: Manifest,
  old: Manifest | undefined,
): Reply {
  const verdict = answer(admission, {
    operation,
    object: inVersion(address, object, admission.kind),
    oldObject: old && inVersion(address, old, admission.kind),
    userInfo: { username: address.manager, groups: ['system:authenticated'] },
    dryRun: false,
  })
  return verdict.denial ? denied(admission, address, verdict.denial) : right(verdict.object)
}

function denied(admission: Admission, { admissions }: Address, { code, message }: Denial): Refusal {
  if (code === 500) admissions?.onFailure?.(message)
  const reason = code === 500 ? 'InternalError' : 'Invalid'
  return refusal(code, reason, `admission webhook "${admissionId(admission)}" denied the request: ${message}`)
}
