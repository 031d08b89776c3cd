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
export const addressOf = (machine: Machine, family: Family): string | undefined =>
  (machine.status?.addresses ?? [])
    .filter(({ type }) => type === 'InternalIP')
    .flatMap(({ address }) => parse(address) ?? [])
    .filter((address) => address.kind() === family.toLowerCase())
    .find((address) => !UNUSABLE[family].some((range) => address.match(range)))
    ?.toString()

/** Refuses the zones and the octal, hex and short IPv4 forms that ipaddr.js allows. Mapped addresses become IPv4. */
function parse(text: string): Address | undefined {
  const tail = text.slice(text.lastIndexOf(':') + 1)
  const endsInIPv4 = tail === text || tail.includes('.')
  if (text.includes('%') || (endsInIPv4 && !ipaddr.IPv4.isValidFourPartDecimal(tail))) return undefined
  // ipaddr.js would take `::10.0.0.5` for the mapped `::ffff:10.0.0.5`, which is another address.
  const unambiguous = endsInIPv4 && text === `::${tail}` ? `0${text}` : text
  return ipaddr.isValid(unambiguous) ? ipaddr.process(unambiguous) : undefined
}
