import type { KeyPlan } from '@purekube/adapter'
import { printable } from '@purekube/adapter/internal/text'

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 }

export type Style = keyof typeof CODES

/** One line of output. Its text may be anyone's: it is made safe when it is printed. */
export interface Line {
  readonly text: string
  readonly style?: Style
}

export const indented = (lines: readonly Line[]): Line[] =>
  lines.map((line) => ({ ...line, text: `  ${line.text}` }))

export const wantsColour = (stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv): boolean =>
  stream.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb'

export const paint = (lines: readonly Line[], colour = wantsColour(process.stdout, process.env)): string =>
  lines
    .map(({ text, style }) =>
      colour && style ? `\x1b[${CODES[style]}m${printable(text)}\x1b[0m\n` : `${printable(text)}\n`,
    )
    .join('')

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`

/** Such as `machine-attachments/volumes default/a`. */
export const titleOf = ({
  controller,
  member,
  key,
}: Pick<KeyPlan, 'controller' | 'member' | 'key'>): string =>
  `${controller}${member === undefined ? '' : `/${member}`} ${key}`
