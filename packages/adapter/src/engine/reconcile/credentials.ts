import { jsonEqual, toBase64, type Codec } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import { fillSecretKeyRefs } from '@purekube/core/internal/model'
import { shapeOf, type Shape } from '@purekube/core/internal/shapes'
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
  concealIn(answer: unknown, codec: Codec | undefined): unknown {
    const pattern = this.pattern(DISTINCTIVE_LENGTH)
    if (pattern === undefined) return answer
    // The password `password` must not rename the field `passwordSet`.
    const words = new Set(codec && wordsOf(shapeOf(codec)))
    return mapTexts(answer, (text) => (words.has(text) ? text : text.replace(pattern, REDACTED)))
  }

  /** It conceals before it shortens, which could leave half of a value. */
  messageOf(thrown: unknown): string {
    const pattern = this.pattern(0)
    const message = pattern && (memberOf(thrown, 'message') ?? thrown)
    return messageOf(pattern && typeof message === 'string' ? message.replace(pattern, REDACTED) : thrown)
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

/** The names of a codec's fields, and its literals. */
function wordsOf(shape: Shape, seen = new Set<Codec>()): readonly unknown[] {
  if (seen.has(shape.codec)) return []
  const inner = (one: Shape): readonly unknown[] => wordsOf(one, seen)
  switch (shape.type) {
    case 'object':
      return [...shape.fields].flatMap(([name, field]) => [name, ...inner(field.shape)])
    case 'map':
      return inner(shape.values)
    case 'list':
      return inner(shape.items)
    case 'union':
      return shape.members.flatMap(inner)
    case 'enum':
      return shape.values
    case 'recursive':
      seen.add(shape.codec)
      return inner(shape.unfold())
    default:
      return []
  }
}

/** What does not change is not copied, so an instance keeps its class. */
function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value)
  if (isList(value)) return value.map((item) => mapTexts(item, change))
  if (Object.prototype.toString.call(value) !== '[object Object]') return value
  const before = Object.entries(value as object)
  const after = mapTexts(before, change) as [string, unknown][]
  return jsonEqual(before, after) ? value : Object.fromEntries(after)
}
