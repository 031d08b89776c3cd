import * as t from 'io-ts'
import { integer, optional, preserve, struct } from '../codec/struct.js'
import { checkArgument, expects } from '../model/options.js'
import type { Text } from '../model/text.js'
import { timestamp } from './time.js'

/** One entry of `status.conditions`. In a fallback, its message may quote the error. */
export type Condition<Message extends Text = string> = {
  readonly type: string
  /** `True`, `False` or `Unknown`. */
  readonly status: string
  readonly reason?: string
  readonly message?: Message
  readonly lastTransitionTime?: string
  readonly observedGeneration?: number
}

/** The codec of `status.conditions`. It keeps unknown fields, since the list is written back whole. */
export const conditionList: t.Type<readonly Condition[]> = Object.assign(
  t.readonlyArray(
    preserve(
      struct({
        type: t.string,
        status: t.string,
        reason: optional(t.string),
        message: optional(t.string),
        lastTransitionTime: optional(t.string),
        observedGeneration: optional(integer),
      }),
    ),
  ),
  { marks: { title: 'Conditions', conventions: { listType: 'map', listMapKeys: ['type'] } } },
)

/** The condition of a type, if there is one. */
export const findCondition = <C extends { readonly type: string }>(
  conditions: readonly C[] | undefined,
  type: string,
): C | undefined => conditions?.find((condition) => condition.type === type)

/**
 * The list with one condition set. It keeps its place or is appended, and its `lastTransitionTime`
 * becomes `now` only if it is new or its status changes. Other conditions stay as they are.
 */
export function setCondition<Old extends Text = string, New extends Text = string>(
  conditions: readonly Condition<Old>[] | undefined,
  next: Omit<Condition<New>, 'status' | 'lastTransitionTime'> & {
    readonly status: 'True' | 'False' | 'Unknown'
  },
  now: number,
): readonly Condition<Old | New | string>[] {
  checkArgument('setCondition', 'the conditions', conditions ?? [], expects.list)
  checkArgument('setCondition', 'the type', next.type, expects.string)
  checkArgument('setCondition', `the status, such as 'True',`, next.status, expects.string)
  const all = conditions ?? []
  const previous = findCondition(all, next.type)
  if (previous === undefined) return [...all, { ...next, lastTransitionTime: timestamp(now) }]
  const { reason: _reason, message: _message, observedGeneration: _generation, ...kept } = previous
  const since = previous.status === next.status ? previous.lastTransitionTime : undefined
  const updated = { ...kept, ...next, lastTransitionTime: since ?? timestamp(now) }
  return all.map((condition) => (condition === previous ? updated : condition))
}

/** An object whose kind reads its generation and its conditions. One from a file may have no generation yet. */
export type Conditioned = {
  readonly metadata: { readonly generation?: number }
  readonly status?: { readonly conditions?: readonly Condition[] }
}

/** An object's conditions with one set, as by {@link setCondition}, that is true or false of its present generation. */
export function withCondition<Message extends Text = string>(
  { metadata: { generation }, status }: Conditioned,
  next: Pick<Condition<Message>, 'type' | 'reason' | 'message'> & { readonly status: boolean },
  now: number,
): readonly Condition<Message | string>[] {
  checkArgument('withCondition', 'status', next?.status, expects.boolean)
  const condition = {
    ...next,
    status: next.status ? 'True' : 'False',
    observedGeneration: generation,
  } as const
  return setCondition(status?.conditions, condition, now)
}
