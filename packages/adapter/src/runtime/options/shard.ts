import type { LabelSelector } from '@purekube/core'
import { formatSelector, isSatisfiable, parseSelector } from '@purekube/core/internal/model'
import { InputError } from '../../engine/errors.js'
import type { Loop } from '../../engine/loop.js'
import { isDefaultShard } from '../../engine/scheduling/keys.js'
import { digest } from './names.js'

/** The selector of a shard, from its text. Anything wrong with it is an `InputError`. */
export function shardSelector(text: string | undefined, loops: readonly Loop[]): LabelSelector | undefined {
  if (text === undefined || text === null) return undefined
  const refuse = (problem: string): never => {
    throw new InputError(`the shard ${JSON.stringify(text)} ${problem}`)
  }
  const selector = parseSelector(text)
  if (typeof selector === 'string') return refuse(`is no label selector: ${selector}`)
  // An unset variable must not make one shard take every object.
  if (formatSelector(selector) === '') refuse('selects everything: leave it out to run without shards')
  if (!isSatisfiable(selector)) refuse('can match nothing')
  if (!isDefaultShard(selector) && loops.every(({ definition }) => definition.for === 'singleton'))
    refuse('would run nothing: a singleton runs only in the shard that selects objects without labels')
  return selector
}

/** What a shard calls its Lease or its Deployment. The default shard keeps the name, and takes the place of the whole. */
export function shardName(name: string, selector: LabelSelector | undefined): string {
  if (selector === undefined || isDefaultShard(selector)) return name
  const values = selector.matchExpressions?.flatMap((one) =>
    one.operator === 'In' ? (one.values ?? []) : [],
  )
  const readable = [name, ...(values ?? [])].join('-').toLowerCase().slice(0, 52)
  return `${readable}-${digest(`${name} ${formatSelector(selector)}`)}`.replace(/[^a-z0-9]+/g, '-')
}
