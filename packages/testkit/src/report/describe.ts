import type { Loop } from '@purekube/adapter/internal/config'
import { isSensitive, isWrite } from '@purekube/adapter/internal/plans'
import type { Reconcile } from '@purekube/adapter/internal/ports'
import {
  formatKey,
  jsonEqual,
  type Action,
  type Manifest,
  type ObjectName,
  type Plan,
  type Text,
} from '@purekube/core'
import { DIGEST_PREFIX } from '@purekube/core/internal/children'
import { isList, isRecord } from '@purekube/core/internal/json'
import { isSecretKeyRef } from '@purekube/core/internal/model'
import { formatDuration } from './duration.js'

const UNINTERESTING = new Set([
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'lastTransitionTime',
  'applied',
  'managedFields',
])
const MOST_DIFFERENCES = 6

type Members = Readonly<Record<string, unknown>>

const shortenRef = (_name: string, value: unknown): unknown =>
  isSecretKeyRef(value) ? `<${value.$secretKeyRef.name}.${value.$secretKeyRef.key}>` : value

export function brief(value: unknown, width = 70): string {
  const text = JSON.stringify(value, shortenRef) ?? 'none'
  return text.length <= width ? text : `${text.slice(0, width - 3)}...`
}

/** Items of a list go by their `type` or `name` where those tell them apart. */
function byLabel(items: readonly unknown[]): Record<string, unknown> {
  for (const field of ['type', 'name']) {
    const labels = items.map((item) => (isRecord(item) ? item[field] : undefined))
    if (labels.every((label) => typeof label === 'string') && new Set(labels).size === items.length) {
      return Object.fromEntries(labels.map((label, i) => [label, items[i]]))
    }
  }
  return Object.fromEntries(items.entries())
}

function differences(before: unknown, after: unknown, path: string): string[] {
  if (jsonEqual(before, after)) return []
  const descend = (a: Members, b: Members, step: (name: string) => string): string[] =>
    [...new Set([...Object.keys(a), ...Object.keys(b)])]
      .filter((name) => !UNINTERESTING.has(name) && !name.startsWith(DIGEST_PREFIX))
      .flatMap((name) => differences(a[name], b[name], step(name)))
  const isNewItem = before === undefined && path.endsWith(']')
  const from = before ?? (isList(after) ? [] : {})
  if (isRecord(from) && isRecord(after) && Object.keys(after).length > 0 && !isNewItem) {
    return descend(from, after, (name) => (path ? `${path}.${name}` : name))
  }
  if (isList(from) && isList(after) && after.length > 0 && after.every(isRecord)) {
    return descend(byLabel(from), byLabel(after), (name) => `${path}[${name}]`)
  }
  return [before === undefined ? `${path}: ${brief(after)}` : `${path}: ${brief(before)} -> ${brief(after)}`]
}

/** Each such as `spec.replicas: 1 -> 2`. There are none when only versions and times of record differ. */
export function listDifferences(before: unknown, after: unknown): string[] {
  const all = differences(before, after, '')
  const more = all.length - MOST_DIFFERENCES
  return more > 1 ? [...all.slice(0, MOST_DIFFERENCES), `and ${more} more`] : all
}

/** For a sensitive kind: only where they differ, such as `data.password`. */
export const listChangedFields = (before: unknown, after: unknown): string[] =>
  [...new Set(differences(before, after, '').flatMap((one) => one.match(/^\w+(\.[-\w]+)?/g) ?? []))].slice(
    0,
    MOST_DIFFERENCES,
  )

export const isSecret = (type: Pick<Manifest, 'apiVersion' | 'kind'>, loops: readonly Loop[]): boolean =>
  type.kind === 'Secret' || loops.some((loop) => isSensitive(loop, type))

/** What an object holds, without its identity and what the server keeps for itself. */
export function describeContent(object: Manifest, loops: readonly Loop[]): string {
  if (isSecret(object, loops)) return '(its content is withheld)'
  const { apiVersion: _version, kind: _kind, metadata, ...content } = object
  const { name: _name, namespace: _namespace, uid: _uid, ...rest } = metadata
  const telling = Object.entries(rest).filter(
    ([name, value]) => value !== undefined && !UNINTERESTING.has(name),
  )
  return brief(telling.length === 0 ? content : { metadata: Object.fromEntries(telling), ...content }, 400)
}

const spell = (text: Text): string =>
  typeof text === 'string'
    ? text
    : text.$text.map((part) => (typeof part === 'string' ? part : '<error>')).join('')

/** An object's name as a key would say it: with the namespace, if that is not the key's own. */
export function nameFor({ key }: Pick<Reconcile, 'key'>, object: ObjectName): string {
  const home = key.includes('/') ? key.split('/')[0] : 'default'
  return object.namespace === home ? object.name : formatKey(object)
}

/** An action of a key in a few words, without the content of what it writes. */
export function describeAction(action: Action, by: Pick<Reconcile, 'key'>): string {
  if (isWrite(action)) return `${action.type} ${action.target.kind} ${nameFor(by, action.target)}`
  switch (action.type) {
    case 'event':
      return `event ${action.event.reason}: ${spell(action.event.message)}`
    case 'call':
      return `call ${action.name}`
    case 'requeueAfter':
      return `requeue after ${formatDuration(action.seconds)}`
    case 'fail':
      return `fail: ${spell(action.message)}`
    case 'independently':
      return action.branches.map((branch) => describePlan(branch, by)).join(' | ')
    case 'orElse':
      return describePlan(action.plan, by)
  }
}

export const describePlan = (plan: Plan, by: Pick<Reconcile, 'key'>): string =>
  plan.map((action) => describeAction(action, by)).join(', ')
