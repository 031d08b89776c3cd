import type { Machine } from './kinds.js'

/** An IP family, as Services and EndpointSlices spell it. */
export type Family = 'IPv4' | 'IPv6'

type Octets = readonly [number, number, number, number]
/** The eight 16-bit groups of an IPv6 address. */
type Groups = readonly [number, number, number, number, number, number, number, number]

/** The first `InternalIP` of a Machine that an EndpointSlice of this family can hold, in canonical form. */
export function addressOf(machine: Machine, family: Family): string | undefined {
  for (const { type, address } of machine.status?.addresses ?? []) {
    const usable = type === 'InternalIP' ? usableAddress(address, family) : undefined
    if (usable !== undefined) return usable
  }
  return undefined
}

function usableAddress(text: string, family: Family): string | undefined {
  const groups = text.includes(':') ? parseIPv6(text) : undefined
  const octets = groups ? unmap(groups) : parseIPv4(text)
  if (octets) return family === 'IPv4' && !isSpecialIPv4(octets) ? octets.join('.') : undefined
  return groups && family === 'IPv6' && !isSpecialIPv6(groups) ? printIPv6(groups) : undefined
}

function parseIPv4(text: string): Octets | undefined {
  const match = /^(0|[1-9]\d{0,2})\.(0|[1-9]\d{0,2})\.(0|[1-9]\d{0,2})\.(0|[1-9]\d{0,2})$/.exec(text)
  if (match === null) return undefined
  const octets = [Number(match[1]), Number(match[2]), Number(match[3]), Number(match[4])] as const
  return octets.every((octet) => octet <= 255) ? octets : undefined
}

function parseIPv6(text: string): Groups | undefined {
  const [left = [], right, surplus] = withHexTail(text)
    .split('::')
    .map((half) => (half === '' ? [] : half.split(':')))
  const omitted = 8 - left.length - (right?.length ?? 0)
  if (surplus || (right ? omitted < 1 : omitted !== 0)) return undefined
  const groups = [...left, ...Array<string>(omitted).fill('0'), ...(right ?? [])]
  if (!groups.every((group) => /^[0-9a-f]{1,4}$/i.test(group))) return undefined
  return groups.map((group) => parseInt(group, 16)) as readonly number[] as Groups
}

function withHexTail(text: string): string {
  const tail = text.lastIndexOf(':') + 1
  const octets = parseIPv4(text.slice(tail))
  if (octets === undefined) return text
  const [a, b, c, d] = octets
  return `${text.slice(0, tail)}${(a * 256 + b).toString(16)}:${(c * 256 + d).toString(16)}`
}

/** The IPv4 address inside one of `::ffff:0:0/96`. */
const unmap = ([a, b, c, d, e, f, high, low]: Groups): Octets | undefined =>
  a + b + c + d + e === 0 && f === 0xffff ? [high >> 8, high & 255, low >> 8, low & 255] : undefined

// Unspecified, loopback, link-local and multicast addresses reach no worker, and the API server refuses most.
const isSpecialIPv4 = ([a, b, c, d]: Octets): boolean =>
  a + b + c + d === 0 || a === 127 || (a === 169 && b === 254) || (a >= 224 && a < 240)

const isSpecialIPv6 = ([a, b, c, d, e, f, g, last]: Groups): boolean =>
  (a + b + c + d + e + f + g === 0 && last <= 1) || (a & 0xffc0) === 0xfe80 || a >= 0xff00

/** RFC 5952's form, in which `::` stands for the first of the longest runs of zeros, and never for one group. */
function printIPv6(groups: Groups): string {
  let [start, length, run] = [0, 0, 0]
  groups.forEach((group, i) => {
    run = group === 0 ? run + 1 : 0
    if (run > length) [start, length] = [i + 1 - run, run]
  })
  const hex = groups.map((group) => group.toString(16))
  return length < 2
    ? hex.join(':')
    : `${hex.slice(0, start).join(':')}::${hex.slice(start + length).join(':')}`
}
