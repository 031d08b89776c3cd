import { BlockList, isIP } from 'node:net'
import { InputError } from '../../engine/errors.js'

type Environment = Readonly<Record<string, string | undefined>>

const LOOPBACK = ['127.0.0.0/8', '::1']

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6')

/** `range` is an address, or one with a prefix length. Anything else holds no address. */
function isInRange(address: string, range: string): boolean {
  const [, start = '', length] = /^([^/]*)(?:\/(\d+))?$/.exec(range) ?? []
  const bits = isIP(start) === 4 ? 32 : 128
  if (!isIP(start) || Number(length) > bits) return false
  const list = new BlockList()
  list.addSubnet(start, Number(length ?? bits), familyOf(start))
  return list.check(address, familyOf(address))
}

/** Whether one entry of NO_PROXY covers a host. A leading dot leaves out the domain itself. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true
  const [, bracketed, plain, onlyPort] = /^(?:\[(.+)\]|([^:]+)):(\d+)$/.exec(entry) ?? []
  if (onlyPort !== undefined && onlyPort !== port) return false
  const name = (bracketed ?? plain ?? entry).replace(/^\*\./, '.')
  if (isIP(host)) return isInRange(host, name)
  return name.startsWith('.') ? host.endsWith(name) : name !== '' && `.${host}`.endsWith(`.${name}`)
}

/** The proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose for a URL, by the rules of Go's HTTP client. */
export function proxyFromEnvironment(url: URL, env: Environment = process.env): URL | undefined {
  const read = (name: string): string => env[name] || env[name.toLowerCase()] || ''
  const [variable, defaultPort] = url.protocol === 'https:' ? ['HTTPS_PROXY', '443'] : ['HTTP_PROXY', '80']
  const text = read(variable).trim()
  const host = url.hostname.replace(/^\[|\]$/g, '')
  if (text === '' || host === 'localhost') return undefined
  const exempt = [...LOOPBACK, ...read('NO_PROXY').toLowerCase().split(',')]
  if (exempt.some((entry) => covers(entry.trim(), host, url.port || defaultPort))) return undefined

  const address = text.includes('://') ? text : `http://${text}`
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address)
  // The message leaves out the value, which may hold a password.
  throw new InputError(
    `${variable} must be an http:// or https:// URL (SOCKS is not supported): change it, or add ${host} to NO_PROXY`,
  )
}
