import { BlockList, isIPv4, isIPv6 } from 'node:net'
import type { Family } from '@purekube/core/endpoint-slices'

const UNUSABLE = new BlockList()
for (const range of [
  '0.0.0.0/32',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '224.0.0.0/4',
  '::/127',
  'fe80::/10',
  'ff00::/8',
]) {
  const [network = '', bits] = range.split('/')
  UNUSABLE.addSubnet(network, Number(bits), isIPv4(network) ? 'ipv4' : 'ipv6')
}

// The check is slow, and worlds have few addresses.
const unusable = new Map<string, boolean>()

/** What an address becomes in a slice of a family, if it may be there. It rests on Node's parsers alone. */
export function canonical(text: string, family: Family): string | undefined {
  const address = isIPv4(text) ? text : isIPv6(text) && !text.includes('%') ? normalize(text) : undefined
  if (address === undefined || isIPv4(address) !== (family === 'IPv4')) return undefined
  if (!unusable.has(address))
    unusable.set(address, UNUSABLE.check(address, family === 'IPv4' ? 'ipv4' : 'ipv6'))
  return unusable.get(address) ? undefined : address
}

function normalize(ipv6: string): string {
  const text = new URL(`http://[${ipv6}]`).hostname.slice(1, -1)
  const [, high, low] = /^::ffff:(\w+):(\w+)$/.exec(text) ?? []
  return high && low ? new URL(`http://0x${high}${low.padStart(4, '0')}`).hostname : text
}
