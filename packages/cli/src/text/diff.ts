import { structuredPatch } from 'diff'
import { toYaml } from '@purekube/adapter/internal/text'
import { compareStrings } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import type { Line, Style } from './paint.js'

const STYLES: Readonly<Record<string, Style>> = { '+': 'green', '-': 'red', '~': 'yellow' }
const CONTEXT_LINES = 2

// Finding the shortest diff takes quadratic time. Past this many changed lines, both sides are shown whole.
const MAX_EDITS = 2_000

const marked = (mark: string, text: string): Line => ({ text: `${mark} ${text}`, style: STYLES[mark] })

/** With sorted keys, so that their order never shows as a change. */
function sortedYaml(value: unknown): string {
  const sorted = (_: string, item: unknown): unknown =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => compareStrings(a, b))) : item
  return toYaml([JSON.parse(JSON.stringify(value ?? null, sorted))])
}

const markAll = (mark: string, yaml: string): Line[] =>
  yaml
    .slice(0, -1)
    .split('\n')
    .map((text) => marked(mark, text))

/** A value as YAML, with a mark before each line. */
export const valueLines = (mark: '+' | '~' | ' ', value: unknown): Line[] =>
  markAll(mark, toYaml([JSON.parse(JSON.stringify(value ?? null))]))

/** The lines of YAML that differ, each with the keys that lead to it and a little context. */
export function diffLines(before: unknown, after: unknown): Line[] {
  const [old, next] = [sortedYaml(before), sortedYaml(after)]
  if (old === next) return []
  const patch = structuredPatch('', '', old, next, '', '', { context: Infinity, maxEditLength: MAX_EDITS })
  if (patch === undefined) return [...markAll('-', old), ...markAll('+', next)]
  const lines = patch.hunks.flatMap((hunk) => hunk.lines)
  const shown = worthShowing(lines)
  return lines.flatMap((line, i): Line | Line[] => {
    if (shown.has(i)) return marked(line.charAt(0), line.slice(1))
    return shown.has(i - 1) ? { text: `  ${' '.repeat(depthOf(line))}...`, style: 'dim' } : []
  })
}

const depthOf = (line: string): number => Math.max(line.slice(1).search(/\S/), 0)

function worthShowing(lines: readonly string[]): Set<number> {
  const shown = new Set<number>()
  const parents: { index: number; depth: number }[] = []
  lines.forEach((line, index) => {
    const depth = depthOf(line)
    while ((parents.at(-1)?.depth ?? -1) >= depth) parents.pop()
    parents.push({ index, depth })
    if (line.startsWith(' ')) return
    for (const parent of parents) shown.add(parent.index)
    for (let near = Math.max(index - CONTEXT_LINES, 0); near <= index + CONTEXT_LINES; near++) shown.add(near)
  })
  return shown
}
