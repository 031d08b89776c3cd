import type { Manifest } from '@purekube/core'
import { matchesSelector } from '@purekube/core'
import { isRecord, member } from '@purekube/core/internal/json'
import { formatSelector, Misuse, nameSelector } from '@purekube/core/internal/model'
import { parseFieldSelector, parseSelector } from '@purekube/core/internal/model'
import type { LabelSelector, UseOptions } from '@purekube/core'
import type { Collection } from '../ports/api-server.js'

/** The part of a collection that the server is asked to select. */
export type Selection = Pick<Collection, 'labelSelector' | 'fieldSelector'>

export type Selects = (object: Pick<Manifest, 'metadata'>) => boolean

const joined = (...terms: (string | undefined)[]): string | undefined =>
  terms.filter(Boolean).join() || undefined

export const isNarrowed = ({ labelSelector, fieldSelector }: Selection): boolean =>
  labelSelector !== undefined || fieldSelector !== undefined

/** What an entry of `uses` selects, perhaps of one of its names. */
export const selectionOf = ({ selector, fieldSelector }: UseOptions, name?: string): Selection => ({
  labelSelector: joined(formatSelector(selector ?? {})),
  fieldSelector: joined(name && nameSelector(name), fieldSelector),
})

export const withLabels = <S extends Selection>(selection: S, selector: LabelSelector = {}): S => ({
  ...selection,
  labelSelector: joined(selection.labelSelector, formatSelector(selector)),
})

export const describeSelection = ({ labelSelector, fieldSelector }: Selection): string =>
  joined(labelSelector, fieldSelector) ?? ''

/** The built-in fields that a server selects by another path, or by a value where the object has none. */
const SPECIAL: Readonly<Record<string, { readonly path?: string; readonly absent?: string }>> = {
  'pods spec.hostNetwork': { absent: 'false' },
  'nodes spec.unschedulable': { absent: 'false' },
  'jobs status.successful': { path: 'status.succeeded', absent: '0' },
  'replicationcontrollers status.replicas': { absent: '0' },
  'secrets type': { absent: 'Opaque' },
  'events source': { path: 'source.component' },
}

function textAt(object: unknown, plural: string, field: string): string {
  const { path = field, absent = '' } = member(SPECIAL, `${plural} ${field}`) ?? {}
  const value = path.split('.').reduce((at, step) => (isRecord(at) ? member(at, step) : undefined), object)
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : absent
}

/** Tells which objects a server would select. It needs them whole, unless only their metadata is selected by. */
export function selectedBy(collection: Selection & Pick<Collection, 'plural'>): Selects {
  const labels = parseSelector(collection.labelSelector ?? '')
  const fields = parseFieldSelector(collection.fieldSelector ?? '')
  if (typeof labels === 'string') throw new Misuse(labels)
  if (typeof fields === 'string') throw new Misuse(fields)
  return (object) =>
    matchesSelector(labels, object.metadata.labels) &&
    fields.every(({ field, equal, value }) => (textAt(object, collection.plural, field) === value) === equal)
}

/** Whether it takes more than an object's metadata to tell if it is selected. */
export function selectsByContent({ fieldSelector = '' }: Selection): boolean {
  const fields = parseFieldSelector(fieldSelector)
  return typeof fields === 'string' || fields.some(({ field }) => !field.startsWith('metadata.'))
}
