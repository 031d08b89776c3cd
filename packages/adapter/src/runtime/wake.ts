import { formatKey, type ObjectName } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import type { LoopKey } from '../engine/engine.js'
import { InputError } from '../engine/errors.js'
import type { Loop } from '../engine/loop.js'

const isName = (value: unknown): value is string =>
  typeof value === 'string' && value !== '' && !value.includes('/')

/** The key that a program names. Anything wrong with its arguments is an `InputError`. */
export function keyToWake(
  loops: readonly Loop[],
  controller: string,
  object: ObjectName | undefined,
): LoopKey {
  const loop = loops.find(({ id }) => id === controller)
  if (loop === undefined) {
    const given =
      typeof controller === 'string' ? `unknown controller "${controller}"` : "give a controller's name"
    throw new InputError(`wake: ${given} (known: ${loops.map(({ id }) => id).join(', ')})`)
  }
  const kind = loop.definition.for
  if (kind === 'singleton') return { loop, key: loop.controller }
  const isNamespaced = kind.scope === 'Namespaced'
  if (!isRecord(object) || !isName(object.name) || (isNamespaced && !isName(object.namespace))) {
    const form = isNamespaced ? '{ namespace, name }' : '{ name }'
    throw new InputError(
      `wake: ${loop.id} needs the ${form} of a ${kind.kind}, with no "/" and nothing empty`,
    )
  }
  return { loop, key: isNamespaced ? formatKey(object) : object.name }
}
