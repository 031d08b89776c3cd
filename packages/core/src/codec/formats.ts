import ipaddr from 'ipaddr.js'
import { RE2JS } from 're2js'
import type { Format } from './constraints.js'

const compiled = new Map<string, RE2JS>()

/** Whether an RE2 pattern matches somewhere. It throws if the pattern is not one. */
export function matchesPattern(pattern: string, text: string): boolean {
  const expression = compiled.get(pattern) ?? RE2JS.compile(pattern)
  compiled.set(pattern, expression)
  return expression.matcher(text).find()
}

/** The pattern that Kubernetes' CRDs give a quantity. */
export const QUANTITY_PATTERN = String.raw`^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`

type Test = (text: string) => boolean

const like =
  (pattern: string): Test =>
  (text) =>
    matchesPattern(`^(?:${pattern})$`, text)

const isDate: Test = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)

const isTime = like(String.raw`([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)`)

const isDateTime: Test = (text) => {
  const [date = '', time = ''] = text.toLowerCase().split('t')
  return isDate(date) && isTime(time)
}

const isGoDuration = like(String.raw`[+-]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)`)
// The server also takes any text with an amount such as `3 days` in it.
const SPELT_DURATION = String.raw`(?i)\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)([^a-zµ]|$)|nano|micro|milli|sec|min|hour|day|week)`

const isIpv4: Test = (text) => /^\d+(\.\d+){3}$/.test(text) && text.split('.').every((n) => Number(n) < 256)

const isIpv6: Test = (text) => !/%|x/i.test(text) && ipaddr.IPv6.isValid(text)

const isCidr: Test = (text) => {
  const [, address = '', bits] = /^([^/]*)\/(\d+)$/.exec(text) ?? []
  return isIpv4(address) ? Number(bits) <= 32 : isIpv6(address) && Number(bits) <= 128
}

const LETTER = String.raw`[a-zA-Z0-9\p{S}\p{L}]`
const INNER = String.raw`[a-zA-Z0-9\p{S}\p{L}-]`
const isHostname = like(
  String.raw`${LETTER}(-?${LETTER}{0,62})?|(${LETTER}(${INNER}{0,61}${LETTER})?\.)+[a-zA-Z\p{L}]{2,63}`,
)

const ATOM = String.raw`[^\x00-\x20\x7f()<>\[\]:;@\\,."]+`
const ADDRESS = String.raw`(${ATOM}(\.${ATOM})*|"[^"]+")@${ATOM}(\.${ATOM})*`

const isUri: Test = (text) =>
  like(String.raw`\*|(/|[a-zA-Z][a-zA-Z0-9+.-]*:)[^\x00-\x1f\x7f]*`)(text) &&
  !/^[^?]*%(?![0-9a-f]{2})/i.test(text) &&
  !/^[^/]+:\/\/[^/?]*[ ^`{|}\\]/.test(text) &&
  // A port has only digits.
  !/^[^/]+:\/\/([^/?]*@)?[^/?@]*:\d*[^\d/?@:\]][^/?@:\]]*([/?]|$)/.test(text)

const hex = (digits: number): string => `[0-9a-fA-F]{${digits}}`
const groups = (digits: number, separator: string, counts: readonly number[]): string[] =>
  counts.map((count) => `${hex(digits)}(${separator}${hex(digits)}){${count - 1}}`)
const MAC = [...groups(2, ':', [6, 8, 20]), ...groups(2, '-', [6, 8, 20]), ...groups(4, '[.]', [3, 4, 10])]

export const STRING_FORMATS = {
  byte: like('([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{4})'),
  cidr: isCidr,
  date: isDate,
  'date-time': isDateTime,
  duration: (text) => isGoDuration(text) || matchesPattern(SPELT_DURATION, text),
  email: like(` *(${ADDRESS}|[^<>@]*<${ADDRESS}>) *`),
  hostname: (text) => text.length <= 255 && isHostname(text),
  ipv4: (text) => isIpv4(text) || (isIpv6(text) && text.includes('.')),
  ipv6: isIpv6,
  mac: like(MAC.join('|')),
  password: () => true,
  uri: isUri,
  uuid: like([8, 4, 4, 4, 12].map(hex).join('-?')),
} as const satisfies Partial<Record<Format, Test>>

/** The size that a number of each format stays below. */
export const NUMBER_FORMATS = {
  int32: 2 ** 31,
  int64: 2 ** 63,
  float: 2 ** 128,
  double: Infinity,
} as const satisfies Record<Exclude<Format, keyof typeof STRING_FORMATS>, number>

/** Whether a value has a format. A format for strings says nothing of a number, and the other way round. */
export function hasFormat(format: Format, value: string | number): boolean {
  const tests: Partial<Record<Format, Test>> = STRING_FORMATS
  const sizes: Partial<Record<Format, number>> = NUMBER_FORMATS
  if (typeof value === 'string') return !tests[format] || Boolean(tests[format](value))
  const size = sizes[format] ?? Infinity
  return value >= -size && value < size
}
