import type { Document, Path } from './document.js'
import { refusal } from '../../runtime/text/refusal.js'
import { type Budget, fullBudget, LIMITS, PAST_LIMIT } from '../../runtime/text/limits.js'
import { parseJson } from '../../runtime/text/messages.js'
import { parseYaml } from './parse-yaml.js'

/** The outline of a JSON object or array, found without parsing it. */
interface Span {
  readonly end: number
  readonly keys: number
  readonly values: number
}

/**
 * Parses YAML, or JSON values in a row. JSON takes a much faster parser, and whatever that cannot read
 * goes to the YAML parser, as in kubectl: it is flow-style YAML, or an error that needs its line.
 */
export function parseDocuments(text: string, source: string, budget: Budget): Document[] {
  const documents: Document[] = []
  const lineAt = lineCounter(text)
  let rest = 0
  for (let start = nextCollection(text, 0); start !== undefined; start = nextCollection(text, rest)) {
    const span = outline(text, start, budget, (offset, problem) => {
      throw refusal(`${source}:${lineAt(offset)}`, problem)
    })
    if (span === undefined) break
    const json = text.slice(start, span.end)
    const parsed = parseJson(json)
    // JSON.parse silently keeps the last of two equal keys. The YAML parser refuses them.
    const value = countKeys(parsed) === span.keys ? parsed : undefined
    if (value === undefined && nextCollection(text, span.end) === undefined) break
    const line = lineAt(start)
    if (value === undefined) {
      for (const document of parseYaml(json, source, budget, line)) documents.push(document)
    } else {
      budget.values -= span.values
      documents.push({ value, lineOf: (path) => lineInJson(json, line, path) })
    }
    rest = span.end
  }
  return documents.concat(parseYaml(text.slice(rest), source, budget, lineAt(rest)))
}

function nextCollection(text: string, from: number): number | undefined {
  const opening = /\s*[{[]/y
  opening.lastIndex = from
  return opening.test(text) ? opening.lastIndex - 1 : undefined
}

/** Gives the line of an offset. Offsets must not decrease from call to call. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1
  let lineEnd = text.indexOf('\n')
  return (offset) => {
    for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1)
    return line
  }
}

function outline(
  text: string,
  start: number,
  budget: Budget,
  refuse: (offset: number, problem: string) => never,
): Span | undefined {
  let [depth, keys, values] = [0, 0, 0]
  for (let offset = start; offset < text.length; offset++) {
    switch (text[offset]) {
      case '"':
        for (offset++; offset < text.length && text[offset] !== '"'; offset++)
          if (text[offset] === '\\') offset++
        break
      case '{':
      case '[':
        if (++depth > LIMITS.depth) refuse(offset, PAST_LIMIT.depth)
        values++
        break
      case '}':
      case ']':
        if (--depth === 0) return { end: offset + 1, keys, values: keys + values }
        break
      case ':':
        keys++
        break
      case ',':
        values++
    }
    if (keys + values > budget.values) refuse(offset, PAST_LIMIT.values)
  }
  return undefined
}

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0
  const members = Object.values(value)
  const own = Array.isArray(value) ? 0 : members.length
  return members.reduce((sum: number, member) => sum + countKeys(member), own)
}

// Only errors ask for a line, so the fast path keeps none.
function lineInJson(json: string, firstLine: number, path: Path): number {
  if (path.length === 0 || !json.includes('\n')) return firstLine
  try {
    return parseYaml(json, '', fullBudget(), firstLine)[0]?.lineOf(path) ?? firstLine
  } catch {
    return firstLine
  }
}
