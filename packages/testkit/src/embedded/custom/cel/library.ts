// Kubernetes' additions to CEL, as far as they are modelled.
import { Environment, Optional } from '@marcbachmann/cel-js'
import { parseQuantity } from '@purekube/core/internal/quantity'
import { matchesPattern } from '@purekube/core/internal/shapes'
import ipaddr from 'ipaddr.js'
import { isIP } from 'node:net'
import { RE2JS } from 're2js'
import { nameProblems } from '../../metadata.js'
import { hasFormat } from '../formats.js'
import { equals, Failed, includes, Opaque } from './values.js'

function fail(message: string): never {
  throw new Failed(message)
}

const ONE = 10n ** 9n

class Quantity extends Opaque {
  constructor(readonly identity: bigint) {
    super()
  }
}

const nanosOf = (value: Quantity | bigint): bigint =>
  typeof value === 'bigint' ? value * ONE : value.identity
const signOf = (value: bigint): bigint => (value === 0n ? 0n : value < 0n ? -1n : 1n)
const amountIn = (text: string): bigint | undefined =>
  text === text.trim() ? parseQuantity(text)?.nanos : undefined

/** 4, 6, or 0 for what is no address. Unlike the formats, these functions forgive no leading zeros. */
const familyOf = (text: string): number => (text.includes('%') ? 0 : isIP(text))
const isUri = (text: string): boolean => hasFormat(text, 'uri')
const isMapped = (text: string): boolean =>
  familyOf(text) === 6 && ipaddr.parse(text).range() === 'ipv4Mapped'
const isIp = (text: string): boolean => familyOf(text) !== 0 && !isMapped(text)
const isRange = (text: string): boolean =>
  hasFormat(text, 'cidr') && !/\/0\d/.test(text) && isIp(text.replace(/\/.*/, ''))

class Ip extends Opaque {
  readonly address: ipaddr.IPv4 | ipaddr.IPv6
  readonly identity: string

  constructor(text: string) {
    super()
    this.address = isIp(text) ? ipaddr.parse(text) : fail(`${JSON.stringify(text)} is not an IP address`)
    this.identity = this.address.toString()
  }
}

class Cidr extends Opaque {
  readonly ip: Ip
  readonly bits: number
  readonly identity: string

  constructor(text: string) {
    super()
    const [address = '', bits] = isRange(text)
      ? text.split('/')
      : fail(`${JSON.stringify(text)} is not a CIDR`)
    this.ip = new Ip(address)
    this.bits = Number(bits)
    this.identity = `${this.ip.identity}/${bits}`
  }

  holds({ address }: Ip): boolean {
    return address.kind() === this.ip.address.kind() && address.match(this.ip.address, this.bits)
  }

  covers(other: Cidr): boolean {
    return this.bits <= other.bits && this.holds(other.ip)
  }

  masked(): Cidr {
    const family = this.ip.address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6
    return new Cidr(`${family.networkAddressFromCIDR(this.identity).toString()}/${this.bits}`)
  }
}

class Url extends Opaque {
  readonly scheme: string
  readonly host: string

  constructor(readonly identity: string) {
    super()
    if (!isUri(identity)) fail(`${JSON.stringify(identity)} is not a URL`)
    const [, scheme = '', host = ''] = /^(?:([^:/]+):)?(?:\/\/(?:[^/?#]*@)?([^/?#]*))?/.exec(identity) ?? []
    this.scheme = scheme.toLowerCase()
    this.host = host
  }
}

class Format {
  constructor(readonly accepts: (text: string) => boolean) {}
}

const FORMATS: Readonly<Record<string, (text: string) => boolean>> = {
  dns1123Label: (text) => nameProblems('', text, 'label').length === 0,
  dns1123Subdomain: (text) => nameProblems('', text).length === 0,
  dns1035Label: (text) => nameProblems('', text, 'service').length === 0,
  uuid: (text) => hasFormat(text, 'uuid'),
  date: (text) => hasFormat(text, 'date'),
  datetime: (text) => hasFormat(text, 'datetime'),
}

function findAll(text: string, pattern: string): string[] {
  const [matcher, found] = [RE2JS.compile(pattern).matcher(text), [] as string[]]
  while (matcher.find()) found.push(matcher.group() ?? '')
  return found
}

type Ordered = bigint | number | string

const extreme = (list: Ordered[], beats: (a: Ordered, b: Ordered) => boolean): Ordered =>
  list.length > 0 ? list.reduce((best, one) => (beats(one, best) ? one : best)) : fail('the list is empty')

const containsAll = (list: unknown[], items: unknown[]): boolean =>
  items.every((item) => includes(list, item))

const FUNCTIONS: Readonly<Record<string, (...args: never[]) => unknown>> = {
  'equals(dyn, dyn): bool': equals,
  'matches(string, string): bool': (text: string, pattern: string) => matchesPattern(pattern, text),
  'string.find(string): string': (text: string, pattern: string) => findAll(text, pattern)[0] ?? '',
  'string.findAll(string): list<string>': findAll,
  'string.replace(string, string): string': (text: string, old: string, next: string) =>
    text.replaceAll(old, () => next),

  'list.isSorted(): bool': (list: Ordered[]) => list.every((one, at) => (list[at - 1] ?? one) <= one),
  'list.min(): dyn': (list: Ordered[]) => extreme(list, (a, b) => a < b),
  'list.max(): dyn': (list: Ordered[]) => extreme(list, (a, b) => a > b),
  // Doubles add up in the same way.
  'list.sum(): dyn': (list: bigint[]) => (list.length > 0 ? list.reduce((sum, one) => sum + one) : 0n),
  'sets_contains(list, list): bool': containsAll,
  'sets_equivalent(list, list): bool': (a: unknown[], b: unknown[]) => containsAll(a, b) && containsAll(b, a),
  'sets_intersects(list, list): bool': (a: unknown[], b: unknown[]) => b.some((item) => includes(a, item)),

  'isQuantity(string): bool': (text: string) => amountIn(text) !== undefined,
  'quantity(string): Quantity': (text: string) =>
    new Quantity(amountIn(text) ?? fail(`${JSON.stringify(text)} is not a quantity`)),
  'sign(Quantity): int': (a: Quantity) => signOf(a.identity),
  'Quantity.compareTo(Quantity): int': (a: Quantity, b: Quantity) => signOf(a.identity - b.identity),
  'Quantity.isGreaterThan(Quantity): bool': (a: Quantity, b: Quantity) => a.identity > b.identity,
  'Quantity.isLessThan(Quantity): bool': (a: Quantity, b: Quantity) => a.identity < b.identity,
  'Quantity.add(dyn): Quantity': (a: Quantity, b: Quantity | bigint) => new Quantity(a.identity + nanosOf(b)),
  'Quantity.sub(dyn): Quantity': (a: Quantity, b: Quantity | bigint) => new Quantity(a.identity - nanosOf(b)),
  'Quantity.asApproximateFloat(): double': (a: Quantity) => Number(a.identity) / Number(ONE),

  'isIP(string): bool': isIp,
  'ip(string): IP': (text: string) => new Ip(text),
  'ip_isCanonical(string): bool': (text: string) => new Ip(text).identity === text,
  'string(IP): string': (ip: Ip) => ip.identity,
  'IP.family(): int': (ip: Ip) => BigInt(familyOf(ip.identity)),
  'IP.isLoopback(): bool': (ip: Ip) => ip.address.range() === 'loopback',
  'IP.isUnspecified(): bool': (ip: Ip) => ['0.0.0.0', '::'].includes(ip.identity),
  'isCIDR(string): bool': isRange,
  'cidr(string): CIDR': (text: string) => new Cidr(text),
  'string(CIDR): string': (cidr: Cidr) => cidr.identity,
  'CIDR.ip(): IP': (cidr: Cidr) => cidr.ip,
  'CIDR.masked(): CIDR': (cidr: Cidr) => cidr.masked(),
  'CIDR.prefixLength(): int': (cidr: Cidr) => BigInt(cidr.bits),
  'CIDR.containsIP(dyn): bool': (cidr: Cidr, ip: Ip | string) =>
    cidr.holds(typeof ip === 'string' ? new Ip(ip) : ip),
  'CIDR.containsCIDR(dyn): bool': (cidr: Cidr, other: Cidr | string) =>
    cidr.covers(typeof other === 'string' ? new Cidr(other) : other),

  'isURL(string): bool': isUri,
  'url(string): URL': (text: string) => new Url(text),
  'URL.getScheme(): string': (url: Url) => url.scheme,
  'URL.getHost(): string': (url: Url) => url.host,
  'URL.getHostname(): string': (url: Url) => url.host.replace(/:\d*$/, '').replace(/^\[|\]$/g, ''),
  'URL.getPort(): string': (url: Url) => /:(\d*)$/.exec(url.host)?.[1] ?? '',

  'Format.validate(string): optional<list<string>>': (format: Format, text: string) =>
    format.accepts(text) ? Optional.none() : Optional.of(['does not have the format']),
}

export const environment = new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false })
  .registerVariable('self', 'dyn')
  .registerVariable('oldSelf', 'dyn')
  .registerType('Quantity', Quantity)
  .registerType('IP', Ip)
  .registerType('CIDR', Cidr)
  .registerType('URL', Url)
  .registerType('Format', Format)

for (const [signature, handler] of Object.entries(FUNCTIONS))
  environment.registerFunction(signature, handler as (...args: unknown[]) => unknown)
for (const [name, accepts] of Object.entries(FORMATS))
  environment.registerFunction(`format_${name}(): Format`, () => new Format(accepts))
