import { FAILSAFE_SCHEMA, Type } from 'js-yaml'

const WORDS = new Map<string, boolean | number | null>([
  ...spellings('y yes on true', true),
  ...spellings('n no off false', false),
  ...spellings('~ null', null),
  ...spellings('.inf +.inf', Infinity),
  ...spellings('-.inf', -Infinity),
  ['.nan', NaN],
  ['.NaN', NaN],
  ['.NAN', NaN],
])

const NUMBER_START = /^[-+.\d]/
const OCTAL = /^0[0-7]+$/
const UNSIGNED_NUMBER = /^(0x[\da-f]+|0o[0-7]+|0b[01]+|(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?)$/i

function spellings<A>(words: string, value: A): [string, A][] {
  return words
    .split(' ')
    .flatMap((word) => [word, word.toUpperCase(), word.replace(/[a-z]/, (letter) => letter.toUpperCase())])
    .map((word) => [word, value])
}

/** What kubectl takes an unquoted scalar for: YAML 1.1, except that times and `1:30` stay strings. */
export function plainScalar(text: string): string | number | boolean | null {
  const word = WORDS.get(text)
  if (word !== undefined) return word
  if (!NUMBER_START.test(text)) return text
  const digits = text.replaceAll('_', '').replace(/^[-+]/, '')
  if (!UNSIGNED_NUMBER.test(digits)) return text
  const magnitude = OCTAL.test(digits) ? parseInt(digits, 8) : Number(digits)
  // Too large for a float, like the commit hash 12e4567.
  if (magnitude === Infinity) return text
  return text.startsWith('-') ? 0 - magnitude : magnitude
}

function scalarType(
  name: string,
  resolve: (text: string) => boolean,
  construct: (text: string) => unknown,
): Type {
  return new Type(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (text: string | null) => resolve(text ?? ''),
    construct: (text: string | null) => construct(text ?? ''),
  })
}

const always = (): boolean => true
const readsAs =
  (type: string) =>
  (text: string): boolean =>
    typeof plainScalar(text) === type

/** Yields only what JSON can hold, apart from `.inf` and `.nan`. */
export const KUBECTL_SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [scalarType('merge', (text) => text === '<<', String), scalarType('plain', always, plainScalar)],
  explicit: [
    scalarType('null', always, () => null),
    scalarType('bool', readsAs('boolean'), plainScalar),
    scalarType('int', readsAs('number'), plainScalar),
    scalarType('float', readsAs('number'), plainScalar),
    scalarType('timestamp', always, String),
    scalarType('binary', always, (text) => Buffer.from(text, 'base64').toString()),
  ],
})
