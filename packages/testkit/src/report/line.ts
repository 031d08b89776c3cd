import { printable } from '@purekube/adapter/internal/text'
import { formatMoment } from './duration.js'

/** Whom a line concerns beside its actor. An `aside`, such as a fault or a pause, concerns everyone. */
export type Direction =
  | { readonly type: 'aside' | 'alone' | 'toServer' | 'fromServer' | 'refused' }
  | { readonly type: 'toSystem'; readonly system: string }

/** One thing that happened. */
export interface Line {
  readonly seconds: number
  readonly actor: string
  readonly text: string
  readonly details: readonly string[]
  readonly direction: Direction
  /** Whether the actor is a controller's key. */
  readonly byKey?: boolean
  /** What stays the same when it happens again with other values. Default: the text. */
  readonly gist?: string
  /** Set for what a reconcile saw, if it then did nothing. Only the telling ones are shown. */
  readonly idle?: { readonly plan: string; readonly stale: boolean }
  repeats: number
}

export const textOf = ({ text, repeats }: Line): string => (repeats > 1 ? `${text} (${repeats} times)` : text)

const headingOf = ({ seconds, actor }: Line): string => `${formatMoment(seconds).padStart(7)}  ${actor}`

/** Each stretch of one actor at one time gets a heading. */
export const formatLines = (lines: readonly Line[]): string[] =>
  lines
    .flatMap((line, i) => {
      const previous = lines[i - 1]
      return [
        ...(previous && headingOf(previous) === headingOf(line) ? [] : [headingOf(line)]),
        `           ${textOf(line)}`,
        ...line.details.map((detail) => `             ${detail}`),
      ]
    })
    .map(printable)
