import { printable } from '@purekube/adapter/internal/text'

/** Up to 60 characters, which end at a space where there is one. Mermaid itself never breaks a line. */
const ROW = /\S(?:.{0,59}(?= |$)|.{0,59})/gmu

const SPECIAL = new RegExp(
  [
    // Statements, comments, entity codes, HTML, formulas, Markdown and escapes.
    /[;#%&<$`\\]/,
    // What Mermaid turns entity codes into while it works.
    /[\ufb02\u00b6]/,
    // Mermaid takes a line with one of these words for a style, and drops its last semicolon.
    /s(?=tyle)|c(?=lassDef)/,
    // A text that starts so sets an option.
    /(?<=wrap):/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
)

const escape = (row: string): string => row.replace(SPECIAL, (special) => `#${special.charCodeAt(0)};`)

/** Lines of anyone's text as one label that Mermaid shows as it is, cut after `longest` characters. */
export function mermaidText(texts: readonly string[], longest: number): string {
  const characters = [...texts.map(printable).join('\n')]
  const shown = characters.length > longest ? [...characters.slice(0, longest - 3), '...'] : characters
  return (shown.join('').match(ROW) ?? ['""']).map(escape).join('<br/>')
}
