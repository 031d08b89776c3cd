import { printable } from '@purekube/adapter/internal/text'
import { formatKey, type Manifest } from '@purekube/core'
import type { Violation } from '../laws/monitor.js'
import type { World } from '../scenario/world.js'
import { brief } from './describe.js'
import { formatLines, type Line } from './timeline.js'

/** A longer timeline keeps its start and its end. */
const SHOWN = { first: 45, last: 35 }

export interface Finding extends Violation {
  readonly controller: string
  readonly runs: number
  readonly replay: string
  readonly world: World
  readonly lines: readonly Line[]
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
}

function describeObject({ apiVersion: _version, kind, metadata, ...content }: Manifest): string {
  const { name: _name, namespace: _namespace, uid: _uid, resourceVersion: _at, ...rest } = metadata
  const shown = JSON.stringify(rest) === '{}' ? content : { metadata: rest, ...content }
  return `${kind} ${formatKey(metadata)} ${brief(shown, 400)}`
}

function abridge(lines: readonly string[]): readonly string[] {
  const hidden = lines.length - SHOWN.first - SHOWN.last
  return hidden <= 1
    ? lines
    : [...lines.slice(0, SHOWN.first), `     ... ${hidden} more lines ...`, ...lines.slice(-SHOWN.last)]
}

export function failureOf({ controller, law, message, runs, replay, world, lines }: Finding): CheckFailure {
  const { objects, ...rest } = world
  const extras = Object.entries(rest)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${brief(value, 400)}`)
  const report = [
    `${controller} breaks "${law}": ${message}`,
    '',
    `The smallest world found, in run ${runs}:`,
    ...[...objects.map(describeObject), ...extras].map((line) => `  ${printable(line)}`),
    ...(law === 'roundTrip' && lines.length === 0 ? [] : ['', 'Timeline:', ...abridge(formatLines(lines))]),
    '',
    'To run just this case, add to the options of check:',
    `  replay: '${replay}'`,
  ]
  // Not enumerable, or Node would print them all again below the report.
  const details = Object.entries({ law, runs, replay, world }).map(
    ([name, value]) => [name, { value }] as const,
  )
  return Object.defineProperties(new CheckFailure(report.join('\n')), Object.fromEntries(details))
}
