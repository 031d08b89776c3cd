import ipaddr from 'ipaddr.js'
import type { Machine } from './kinds.js'

/** An IP family, as Services and EndpointSlices spell it. */
export type Family = 'IPv4' | 'IPv6'

type Address = ipaddr.IPv4 | ipaddr.IPv6

// Unspecified, loopback, link-local and multicast addresses reach no worker, and the API server refuses most.
const UNUSABLE = {
  IPv4: ['0.0.0.0/32', '127.0.0.0/8', '169.254.0.0/16', '224.0.0.0/4'].map(ipaddr.parseCIDR),
  IPv6: ['::/128', '::1/128', 'fe80::/10', 'ff00::/8'].map(ipaddr.parseCIDR),
}

/** The first `InternalIP` of a Machine that an EndpointSlice of this family can hold, in canonical form. */
export function addressOf(machine: Machine, family: Family): string | undefined {
  for (const { type, address: text } of machine.status?.addresses ?? []) {
    const address = type === 'InternalIP' && mayBeOf(family, text) ? parse(text) : undefined
    if (address?.kind() === family.toLowerCase() && !UNUSABLE[family].some((range) => address.match(range)))
      return address.toString()
  }
  return undefined
}

/** Parsing is slow. An IPv4 address has a colon only if it is mapped. */
const mayBeOf = (family: Family, text: string): boolean =>
  family === 'IPv6' ? text.includes(':') : !text.includes(':') || /ffff/i.test(text)

/** Refuses the zones and the octal, hex and short IPv4 forms that ipaddr.js allows. Mapped addresses become IPv4. */
function parse(text: string): Address | undefined {
  const tail = text.slice(text.lastIndexOf(':') + 1)
  const endsInIPv4 = tail === text || tail.includes('.')
  if (text.includes('%') || (endsInIPv4 && !ipaddr.IPv4.isValidFourPartDecimal(tail))) return undefined
  // ipaddr.js would take `::10.0.0.5` for the mapped `::ffff:10.0.0.5`, which is another address.
  const unambiguous = endsInIPv4 && text === `::${tail}` ? `0${text}` : text
  if (tail === text) return ipaddr.IPv4.parse(text)
  try {
    return ipaddr.process(unambiguous)
  } catch {
    return undefined
  }
}
