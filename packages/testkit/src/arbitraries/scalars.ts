import type { Constraints, Format } from '@purekube/core'
import { broken } from '@purekube/core/internal/shapes'
import * as fc from 'fast-check'
import { WORDS } from './kubernetes.js'

/** A longer string than this is drawn only where `minLength` demands it. */
const LONGEST = 4096

const EXAMPLES: Partial<Record<Format, readonly string[]>> = {
  byte: ['YQ==', 'YWI=', 'YWJj'],
  cidr: ['10.0.0.0/24', '192.0.2.0/32', '2001:db8::/64'],
  date: ['2029-12-31', '2030-01-02', '2028-02-29'],
  'date-time': ['2029-12-31T23:00:00Z', '2030-01-01T00:10:00Z', '2030-01-01T03:00:00+02:00'],
  duration: ['30s', '5m', '1h30m'],
  email: ['a@example.com', 'b@example.com', 'a.b@example.org'],
  hostname: ['a', 'a.example.com', 'b.example.com'],
  ipv4: ['10.0.0.1', '10.0.0.2', '192.0.2.255'],
  ipv6: ['2001:db8::1', '2001:db8::2', 'fd00::a'],
  mac: ['02:00:00:00:00:01', '02:00:00:00:00:02', '02-00-00-00-00-0A'],
  uri: ['https://example.com/a', 'http://example.com:8080/b?c=1', '/a'],
  uuid: ['00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-00000000000a'],
}

const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i)

const fitting = <T>(constraints: Constraints, values: readonly T[]): T[] =>
  [...new Set(values)].filter((value) => broken(constraints, value).length === 0)

/** What a field's rules quote is likely to matter to them. */
const quoted = ({ rules = [] }: Constraints, literal: RegExp): string[] =>
  rules.flatMap(({ rule }) => [...rule.matchAll(literal)].map(([, text = '']) => text))

/** At least `variety` numbers that fit, if there are so many: small ones, and those at the bounds. */
export function numbersFor(constraints: Constraints, isWhole: boolean, variety: number): number[] {
  const { minimum, maximum, multipleOf: step = 1 } = constraints
  if (constraints.enum) return constraints.enum.filter((value) => typeof value === 'number')
  const around = (middle: number, reach: number): number[] =>
    upTo(2 * reach + 1).map((i) => (Math.round(middle / step) + i - reach) * step)
  const bounds = [minimum, maximum].filter((bound) => bound !== undefined)
  const fractions = isWhole
    ? []
    : [...bounds, ...bounds.map((bound, i) => (bound + (bounds[1 - i] ?? 0)) / 2)]
  const start = Math.min(Math.max(minimum ?? 0, 0), maximum ?? Infinity)
  const small = around(start, variety).sort(
    (a, b) => Number(a < 0) - Number(b < 0) || Math.abs(a) - Math.abs(b),
  )
  const named = quoted(constraints, /(-?\d+)/g).map(Number)
  return [
    ...new Set([
      ...fitting(constraints, small).slice(0, variety),
      ...fitting(constraints, [...fractions, ...[...bounds, ...named].flatMap((n) => around(n, 1))]),
    ]),
  ]
}

/** The same for strings: a few short ones, the shortest and the longest. */
export function stringsFor(constraints: Constraints, variety: number): string[] {
  const { format, pattern, minLength, maxLength } = constraints
  if (constraints.enum) return constraints.enum.filter((value) => typeof value === 'string')
  const examples = (format && EXAMPLES[format]) ?? WORDS
  const numbered = upTo(variety).flatMap((i) => examples.map((text) => text.replace(/1?$/, String(i))))
  const seeds = [...examples, ...numbered, ...(pattern ? matching(pattern, variety) : [])]
  const ofLength = (length: number | undefined): string[] => {
    if (length === undefined) return []
    for (const seed of seeds) {
      const [found] = fitting(constraints, resized(seed, length))
      if (found !== undefined) return [found]
    }
    return []
  }
  const padded = seeds.flatMap((seed) =>
    seed.length < (minLength ?? 0) ? resized(seed, minLength ?? 0) : [],
  )
  const named = quoted(constraints, /['"]([^'"]*)['"]/g).flatMap((text) => [text, `${text}a`, `a${text}`])
  return [
    ...new Set([
      ...fitting(constraints, [...seeds, ...padded]).slice(0, variety),
      ...ofLength(minLength),
      ...ofLength(maxLength !== undefined && maxLength <= LONGEST ? maxLength : undefined),
      ...fitting(constraints, named),
    ]),
  ]
}

/** Texts of a length that are like this one: it is cut, or one of its characters is repeated. */
function resized(text: string, length: number): string[] {
  const missing = length - text.length
  if (missing <= 0) return [text.slice(0, length)]
  return [...text].map((_, i) => text.slice(0, i) + text.charAt(i).repeat(missing) + text.slice(i))
}

// What only RE2 has, and a part of what it matches. Whatever comes of this is checked against the real pattern.
const RE2_ONLY: readonly (readonly [RegExp, string])[] = [
  [/\(\?[a-zU-]+\)|\\[AzbB]/g, ''],
  [/\(\?(P?<\w+>|[a-zU-]+:)/g, '(?:'],
  [/\[:(x?digit):\]|\\p(N|\{Nd?\})/g, '\\d'],
  [/\[:(space|blank):\]/g, ' '],
  [/\[:upper:\]|\\p\{Lu\}/g, 'A'],
  [/\[:[a-z]+:\]|\\p(L|\{Ll?\})/g, 'a'],
]

function matching(pattern: string, variety: number): string[] {
  const source = RE2_ONLY.reduce((text, [syntax, instead]) => text.replace(syntax, instead), pattern)
  try {
    const strings = fc.stringMatching(new RegExp(`^(?:${source})$`), { size: 'xsmall' })
    return fc.sample(strings, { seed: 0, numRuns: 10 * variety, unbiased: true })
  } catch {
    return []
  }
}
