// JSON in which an integer that a double would round is a bigint. Node 20 has no JSON.rawJSON.
import { randomUUID } from 'node:crypto'
import { parseJson } from '../text/messages.js'
import { Refusal, type Limits } from './limits.js'

const [QUOTE, COMMA, ZERO, NINE, BACKSLASH] = [0x22, 0x2c, 0x30, 0x39, 0x5c]
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d]

/** The most digits that a double always holds. */
const SAFE_DIGITS = 15

/** Refuses what would be costly to parse, and tells whether there is a long number. */
function survey(json: Buffer, limits: Limits): boolean {
  let [depth, values, digits] = [0, 0, 0]
  let hasLongNumber = false
  for (let i = 0; i < json.length; i++) {
    const byte = json[i] as number
    digits = byte >= ZERO && byte <= NINE ? digits + 1 : 0
    if (digits > SAFE_DIGITS) hasLongNumber = true
    else if (byte === QUOTE)
      for (i++; i < json.length && json[i] !== QUOTE;) i += json[i] === BACKSLASH ? 2 : 1
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > limits.depth)
        throw new Refusal(400, `nesting is deeper than the limit of ${limits.depth} levels`)
      if (++values > limits.values)
        throw new Refusal(413, `the request holds more than the limit of ${limits.values} values`)
    }
  }
  return hasLongNumber
}

/** An escape, a quotation mark, or a number. */
const TOKEN = /\\.|"|-?\d[\d.eE+-]*/g

export function parseExactly(json: Buffer, limits: Limits): unknown {
  const hasLongNumber = survey(json, limits)
  const text = json.toString()
  const value = parseJson(text)
  if (value === undefined) throw new Refusal(400, 'the body is not JSON')
  if (!hasLongNumber) return value
  const mark = randomUUID()
  let inString = false
  const marked = text.replace(TOKEN, (token) => {
    if (token === '"') inString = !inString
    const isLarge = !inString && /^-?\d{16,20}$/.test(token) && !Number.isSafeInteger(Number(token))
    return isLarge ? `"${mark}${token}"` : token
  })
  return JSON.parse(marked, (_, item: unknown) =>
    typeof item === 'string' && item.startsWith(mark) ? BigInt(item.slice(mark.length)) : item,
  )
}

export function stringifyExactly(value: unknown): string {
  let mark: string | undefined
  const text = JSON.stringify(value, (_, item: unknown) => {
    if (typeof item !== 'bigint') return item
    mark ??= randomUUID()
    return `${mark}${item}`
  })
  return mark === undefined ? text : text.replace(new RegExp(`"${mark}(-?\\d+)"`, 'g'), '$1')
}
