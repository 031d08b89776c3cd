import { type EventType, loadAll, type State, YAMLException } from 'js-yaml'
import { isRecord } from '@purekube/core/internal'
import { type Document, type Path, refusal } from './document.js'
import { type Budget, LIMITS, PAST_LIMIT } from './limits.js'
import { chargeAliases } from './yaml-aliases.js'
import { KUBECTL_SCHEMA } from './yaml-scalars.js'

// Deep enough for the items of a List, also inside an array. Lines of all nodes would double the memory.
const DEPTH_WITH_LINES = 4
// The parser also opens a node for a scalar, and one to see whether a value is really a key.
const NODES_BEYOND_COLLECTIONS = 2

// Some of the parser's messages quote the input, which may be a secret. Others are hard to act on.
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^unidentified alias/, 'an alias has no anchor; quote a value that starts with *'],
  [/^merge keys exceeded/, PAST_LIMIT.aliasedValues],
  [/^duplicated mapping key/, 'duplicate key; remove it, or put --- between two documents'],
  [/\btag\b/, 'unknown or misused tag; quote a value that starts with !'],
]

/** Parses YAML documents. `firstLine` is the line of the file on which the text starts. */
export function parseYaml(text: string, source: string, budget: Budget, firstLine = 1): Document[] {
  const documents: Document[] = []
  const lines = new Map<unknown, number>()
  const openedAt: number[] = []
  let hasAnchors = false

  function refuse(line: number, problem: string): never {
    throw refusal(`${source}:${line}`, problem)
  }

  function open(line: number): void {
    if (openedAt.push(line) > LIMITS.depth + NODES_BEYOND_COLLECTIONS) refuse(line, PAST_LIMIT.depth)
    if (--budget.values < 0) refuse(line, PAST_LIMIT.values)
  }

  function close(value: unknown): void {
    const line = openedAt.pop() ?? firstLine
    const problem = problemForJson(value)
    if (problem !== undefined) refuse(line, problem)
    if (openedAt.length <= DEPTH_WITH_LINES && isRecord(value) && !lines.has(value)) lines.set(value, line)
    if (openedAt.length > 0 || value === null) return
    if (hasAnchors) chargeAliases(value, budget, (excess) => refuse(line, excess))
    hasAnchors = false
    documents.push({ value, lineOf: (path) => lineAlong(path, value, line, lines) })
  }

  const options = {
    schema: KUBECTL_SCHEMA,
    maxDepth: Infinity,
    maxTotalMergeKeys: LIMITS.aliasedValues,
    listener(event: EventType, state: State & { anchor?: string | null }): void {
      if (event === 'open') return open(firstLine + state.line)
      hasAnchors ||= typeof state.anchor === 'string'
      close(state.result)
    },
  }
  try {
    // Files that were concatenated keep their byte order marks.
    loadAll(text.replace(/^\uFEFF+/gm, ''), null, options)
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error
    const reworded = REWORDINGS.find(([pattern]) => pattern.test(error.reason))?.[1]
    refuse(firstLine + error.mark.line, reworded ?? `syntax error: ${error.reason}`)
  }
  return documents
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
