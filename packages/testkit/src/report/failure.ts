import type { Loop } from '@purekube/adapter/internal/config'
import { printable } from '@purekube/adapter/internal/text'
import type { Violation } from '../laws/monitor.js'
import { idOf } from '../scenario/fields.js'
import type { World } from '../scenario/world.js'
import { abridge } from './abridge.js'
import { condense } from './condense.js'
import { brief, describeContent } from './describe.js'
import { diagramOf } from './diagram.js'
import { formatLines, type Line } from './line.js'

const MOST_DIFFERENCES = 80

/** How the same story went on the embedded cluster. */
interface Comparison {
  readonly failsAlike: boolean
  readonly differences: readonly string[]
}

export interface Finding extends Violation {
  readonly controller: string
  readonly runs: number
  readonly replay: string
  readonly world: World
  readonly lines: readonly Line[]
  /** The names of the scenario's `changes`. */
  readonly changes?: readonly string[]
  /** They tell which kinds are sensitive, beside Secret. */
  readonly loops?: readonly Loop[]
  /** Set for a failure on a real API server. */
  readonly real?: Comparison
}

/** What `check` rejects with. Its message is the whole report. */
export class CheckFailure extends Error {
  /** Tells it from other errors. */
  override readonly name = 'CheckFailure'

  /** The law that broke, such as `converges`, or the name of the scenario's own rule. */
  declare readonly law: string
  /** How many schedules were run, the failing one included. */
  declare readonly runs: number
  /** The value for the `replay` option. */
  declare readonly replay: string
  /** The smallest world that was found to fail. */
  declare readonly world: World
  /** The timeline and the verdict as a Mermaid sequence diagram. Every failure from `check` has it. */
  declare readonly diagram?: string
}

export function newFailure(
  message: string,
  details: Pick<CheckFailure, 'law' | 'runs' | 'replay' | 'world' | 'diagram'>,
): CheckFailure {
  // Not enumerable, or Node would print them all again below the report.
  const properties = Object.entries(details).map(([name, value]) => [name, { value }] as const)
  return Object.defineProperties(new CheckFailure(message), Object.fromEntries(properties))
}

/** Long names are padded with one letter. */
const abbreviate = (text: string): string =>
  text.replace(/([a-z])\1{19,}/g, (run, letter: string) => `(${run.length} ${letter}'s)`)

const abbreviateLine = (line: Line): Line => ({
  ...line,
  actor: abbreviate(line.actor),
  text: abbreviate(line.text),
  details: line.details.map(abbreviate),
})

function describeComparison({ failsAlike, differences }: Comparison): string[] {
  const verdict = `On the embedded cluster the same story ${failsAlike ? 'breaks it too' : 'does not break it'}.`
  const shown = differences.slice(0, MOST_DIFFERENCES)
  const hidden = differences.length - shown.length
  return differences.length === 0
    ? [`${verdict} Both took the same writes, and ended with the same objects.`]
    : [
        `${verdict} The two differ:`,
        ...[...shown, ...(hidden > 0 ? [`and ${hidden} more`] : [])].map((one) => `  ${printable(one)}`),
      ]
}

export function failureOf(finding: Finding): CheckFailure {
  const { controller, law, message, runs, replay, world, loops = [], real } = finding
  const lines = condense(finding.lines, message)
  const verdict = `${controller} breaks "${law}"${real ? ' on a real API server' : ''}: ${message}`
  const { objects, ...rest } = world
  const described = objects.map((one) => `${idOf(one)} ${describeContent(one, loops)}`)
  const extras = Object.entries(rest)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${brief(value, 400)}`)
  const report = [
    verdict,
    '',
    ...(real ? [...describeComparison(real), ''] : []),
    real ? `The world, in run ${runs} there:` : `The smallest world found, in run ${runs}:`,
    ...[...(objects.length > 0 ? described : ['no objects']), ...extras].map(
      (line) => `  ${printable(line)}`,
    ),
    ...(law === 'roundTrip' && lines.length === 0
      ? []
      : ['', 'Timeline:', ...formatLines(abridge(lines, finding.changes ?? []))]),
    '',
    'To run just this case, add to the options of check:',
    `  replay: '${replay}'`,
  ]
  const diagram = diagramOf(lines.map(abbreviateLine), abbreviate(verdict).split('\n'))
  return newFailure(abbreviate(report.join('\n')), { law, runs, replay, world, diagram })
}
