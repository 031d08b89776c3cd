import { type EventType, loadAll, type State, YAMLException } from 'js-yaml'
import { isRecord } from '@purekube/core/internal/json'
import type { Document, Path } from './document.js'
import { quote } from '../../runtime/text/messages.js'
import { refusal } from '../../runtime/text/refusal.js'
import { type Budget, LIMITS, PAST_LIMIT } from '../../runtime/text/limits.js'
import { chargeAliases } from './yaml-aliases.js'
import { MERGE_KEY, mergeInOrder } from './yaml-merges.js'
import { KUBECTL_SCHEMA } from './yaml-scalars.js'
import { chargeValues } from './yaml-values.js'

// Deep enough for the items of a List, also inside an array. Lines of all nodes would double the memory.
const DEPTH_WITH_LINES = 4
// The parser also opens a node for a scalar, and one to see whether a value is really a key.
const NODES_BEYOND_COLLECTIONS = 2
const HINT_DISTANCE = 200

/** A quoted or plain key, up to its colon. */
const KEY = /^(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'|[^\n,{}]+?(?=:\s))/

// Some of the parser's messages quote the input, which may be a secret. Others are hard to act on.
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^unidentified alias/, 'an alias has no anchor; quote a value that starts with *'],
  [/^merge keys exceeded/, PAST_LIMIT.aliasedValues],
  [/\btag\b/, 'unknown or misused tag; quote a value that starts with !'],
]

/** The parser's state, with the members that its type declarations leave out. */
type NodeState = State & { readonly anchor?: string | null; readonly tag?: string | null }

/** Parses YAML documents. `firstLine` is the line of the file on which the text starts. */
export function parseYaml(text: string, source: string, budget: Budget, firstLine = 1): Document[] {
  const documents: Document[] = []
  const lines = new Map<unknown, number>()
  const openNodes: { line: number; children?: unknown[] }[] = []
  let hasAnchors = false

  function refuse(line: number, problem: string): never {
    throw refusal(`${source}:${line}`, problem)
  }

  function open(line: number): void {
    if (openNodes.push({ line }) > LIMITS.depth + NODES_BEYOND_COLLECTIONS) refuse(line, PAST_LIMIT.depth)
  }

  function close(state: NodeState): void {
    const { line, children = [] } = openNodes.pop() ?? { line: firstLine }
    const value: unknown = state.result
    hasAnchors ||= typeof state.anchor === 'string'
    const problem = problemForJson(value)
    if (problem !== undefined) refuse(line, problem)
    if (isRecord(value)) {
      mergeInOrder(value, children)
      if (openNodes.length <= DEPTH_WITH_LINES && !lines.has(value)) lines.set(value, line)
    }
    const parent = openNodes.at(-1)
    if (parent !== undefined) {
      parent.children ??= []
      parent.children.push(state.tag === 'tag:yaml.org,2002:merge' ? MERGE_KEY : value)
    } else if (value !== null) {
      closeDocument(value, line)
    }
  }

  function closeDocument(value: unknown, line: number): void {
    if (hasAnchors) chargeAliases(value, budget, (excess) => refuse(line, excess))
    hasAnchors = false
    documents.push({ value, lineOf: (path) => lineAlong(path, value, line, lines) })
  }

  chargeValues(text, budget, (linesBefore, excess) => refuse(firstLine + linesBefore, excess))
  const options = {
    schema: KUBECTL_SCHEMA,
    maxDepth: Infinity,
    maxTotalMergeKeys: LIMITS.aliasedValues,
    listener: (event: EventType, state: State): void =>
      event === 'open' ? open(firstLine + state.line) : close(state),
  }
  // Files that were concatenated keep their byte order marks.
  const parsed = text.replace(/^\uFEFF+/gm, '')
  try {
    loadAll(parsed, null, options)
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error
    if (error.reason.startsWith('duplicated mapping key')) {
      const key = KEY.exec(parsed.slice(error.mark.position))?.[0]
      const name = key === undefined ? '' : ` ${quote(key)}`
      refuse(firstLine + error.mark.line, `duplicate key${name}; remove it, or put --- between two documents`)
    }
    const reworded = REWORDINGS.find(([pattern]) => pattern.test(error.reason))?.[1]
    refuse(
      firstLine + error.mark.line,
      reworded ?? `syntax error: ${error.reason}${pasteHint(text, error.mark.position)}`,
    )
  }
  return documents
}

// Text copied from a web page fails in ways that are hard to see.
function pasteHint(text: string, position: number): string {
  const nearby = text.slice(Math.max(0, position - HINT_DISTANCE), position + HINT_DISTANCE)
  if (nearby.includes('\u00a0')) return '; replace the no-break spaces near it with spaces'
  return /^```/m.test(nearby) ? '; remove the Markdown fence (```)' : ''
}

function problemForJson(value: unknown): string | undefined {
  if (typeof value === 'number' && !Number.isFinite(value))
    return 'JSON has no .inf or .nan; quote it if it is text'
  // This is what the parser makes of a map in the place of a key.
  if (isRecord(value) && Object.hasOwn(value, '[object Object]')) {
    return 'a key must be text; is this a {{ template }} that was not rendered?'
  }
  return undefined
}

function lineAlong(path: Path, value: unknown, line: number, lines: ReadonlyMap<unknown, number>): number {
  const [step, ...rest] = path
  if (step === undefined || typeof value !== 'object' || value === null) return line
  const next: unknown = Reflect.get(value, step)
  return lineAlong(rest, next, lines.get(next) ?? line, lines)
}
