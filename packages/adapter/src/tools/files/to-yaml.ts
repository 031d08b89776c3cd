import { DEFAULT_SCHEMA, dump, type DumpOptions, Type } from 'js-yaml'
import { printable } from '../../runtime/text/printable.js'
import { plainScalar } from './yaml-scalars.js'

// The only control characters that the printer leaves raw.
const BIDI_CONTROLS = /\p{Bidi_Control}/gu

const hasBidiControls = (text: string): boolean => text.search(BIDI_CONTROLS) !== -1

// The printer quotes every string that a type of its schema would claim.
const needsQuotes = new Type('!needs-quotes', {
  kind: 'scalar',
  resolve: (text: string): boolean => plainScalar(text) !== text || text === '=' || hasBidiControls(text),
})

const STYLE: DumpOptions = {
  schema: DEFAULT_SCHEMA.extend({ implicit: [needsQuotes] }),
  quotingType: '"',
  lineWidth: -1,
  noRefs: true,
}

/** Prints documents so that YAML 1.1 and 1.2 readers get the same values back, with no raw control characters. */
export function toYaml(documents: readonly unknown[]): string {
  return documents.map(printDocument).join('---\n')
}

function printDocument(document: unknown): string {
  const yaml = dump(document, STYLE)
  if (!hasBidiControls(yaml)) return yaml
  // Escapes work only between double quotes, not in a block of lines.
  return dump(document, { ...STYLE, forceQuotes: true }).replace(BIDI_CONTROLS, printable)
}
