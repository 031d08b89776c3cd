// What an object is to a controller and its scenario.
import { writesStatus, type Loop } from '@purekube/adapter/internal/config'
import type { Kind, Manifest, Use } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import type { Scenario } from './scenario.js'

type Typed = Pick<Manifest, 'apiVersion' | 'kind'>

export const isOf = (kind: Typed, object: Typed): boolean =>
  kind.kind === object.kind && kind.apiVersion === object.apiVersion

/** The kinds that the controllers are for. */
export const primaryKinds = (loops: readonly Loop[]): Kind[] =>
  loops.flatMap(({ definition }) => (definition.for === 'singleton' ? [] : [definition.for]))

export const isPrimary = (loops: readonly Loop[], object: Typed): boolean =>
  loops.some(({ definition }) => definition.for !== 'singleton' && isOf(definition.for, object))

export const isEditable = ({ editable }: Pick<Scenario, 'editable'>, object: Typed): boolean =>
  editable ? editable.some((kind) => isOf(kind, object)) : object.kind !== 'Event'

const isUsed = (loops: readonly Loop[], test: (use: Extract<Use, { type: 'kind' }>) => boolean): boolean =>
  loops.some(({ uses }) => uses.some((use) => use.type === 'kind' && test(use)))

/** An object as others write it: without the status that the controller writes, or what the server assigns. */
export function asWrittenByOthers(
  loops: readonly Loop[],
  { metadata, status, ...content }: Manifest,
): Manifest {
  const { name, namespace, labels, annotations, ownerReferences } = metadata
  const statusIsOurs = isUsed(loops, (use) => use.kind.kind === content.kind && writesStatus(use))
  const theirs = {
    ...content,
    metadata: { name, namespace, labels, annotations, ownerReferences },
  } as Manifest
  // On another object, or at another time, such a status would speak of a generation that never was.
  const namesGeneration = isRecord(status) && 'observedGeneration' in status
  return statusIsOurs || namesGeneration ? theirs : { ...theirs, status }
}

/** What an edit can change. Annotations count only where they cannot be the controller's own records. */
export function editableContent(loops: readonly Loop[], object: Manifest): object {
  const { metadata, ...content } = asWrittenByOthers(loops, object)
  const isWritten = isUsed(
    loops,
    ({ kind, verbs }) => isOf(kind, object) && verbs.some((verb) => verb === 'create' || verb === 'patch'),
  )
  return {
    ...content,
    metadata: { labels: metadata.labels, annotations: isWritten ? undefined : metadata.annotations },
  }
}
