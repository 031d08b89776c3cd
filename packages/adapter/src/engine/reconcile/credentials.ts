import { toBase64 } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import { fillSecretKeyRefs } from '@purekube/core/internal/model'
import { memberOf, messageOf } from '../errors.js'
import { REDACTED } from '../writes/mask.js'

/** A shorter value turns up inside other text by chance. */
export const DISTINCTIVE_LENGTH = 8

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** As a body, a header or a URL would have it. */
const spellingsOf = (text: string): string[] =>
  [text, text.trim()].flatMap((one) => [
    one,
    JSON.stringify(one).slice(1, -1),
    encodeURIComponent(one),
    toBase64(one),
  ])

/** Hands the values of Secrets to outside systems for one reconcile, and keeps them out of what comes back. */
export class Credentials {
  private given: Set<string> | undefined

  fillIn(input: unknown): unknown {
    return fillSecretKeyRefs(input, (text) => {
      this.given ??= new Set()
      if (text.trim() !== '') this.given.add(text)
    })
  }

  /** A short value stays, since it may be there by chance and the controller decides on the answer. */
  concealIn(answer: unknown): unknown {
    const pattern = this.pattern(DISTINCTIVE_LENGTH)
    return pattern ? without(pattern, answer) : answer
  }

  /** It conceals before it shortens, which could leave half of a value. */
  messageOf(thrown: unknown): string {
    const pattern = this.pattern(0)
    const message = pattern && (memberOf(thrown, 'message') ?? thrown)
    return messageOf(pattern && typeof message === 'string' ? without(pattern, message) : thrown)
  }

  private pattern(shortest: number): RegExp | undefined {
    if (this.given === undefined) return undefined
    const choices = [...this.given]
      .filter((text) => text.trim().length >= shortest)
      .flatMap(spellingsOf)
      .sort((a, b) => b.length - a.length)
      .map((text) => (text.length < DISTINCTIVE_LENGTH ? `(?<!\\w)${escaped(text)}(?!\\w)` : escaped(text)))
    return choices.length > 0 ? new RegExp(choices.join('|'), 'g') : undefined
  }
}

function without(pattern: RegExp, value: unknown): unknown {
  if (typeof value === 'string') return value.replace(pattern, REDACTED)
  if (isList(value)) return value.map((item) => without(pattern, item))
  if (Object.prototype.toString.call(value) !== '[object Object]') return value
  return Object.fromEntries(
    Object.entries(value as object).map((entry) => without(pattern, entry) as [string, unknown]),
  )
}
