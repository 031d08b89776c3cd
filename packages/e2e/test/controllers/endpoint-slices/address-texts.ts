import fc from 'fast-check'

const octet = fc.oneof(fc.constantFrom(0, 0, 1, 127, 169, 223, 224, 239, 240, 254, 255), fc.nat(260))
const dotted = fc
  .oneof(
    fc.tuple(octet, octet, octet, octet),
    fc.tuple(fc.constantFrom('169.254', '224.0', '0.0'), octet, octet),
  )
  .map((octets) => octets.join('.'))

const edges = fc.constantFrom(1, 0xffff, 0xfe7f, 0xfe80, 0xfebf, 0xfec0, 0xfeff, 0xff00, 0xff02)
const group = fc
  .tuple(fc.oneof({ arbitrary: fc.constant(0), weight: 3 }, edges, fc.nat(0xffff)), fc.nat(4), fc.boolean())
  .map(([value, width, upper]) =>
    value.toString(16).padStart(width, '0')[upper ? 'toUpperCase' : 'toLowerCase'](),
  )
const groups = (minLength: number, maxLength: number) =>
  fc.array(group, { minLength, maxLength }).map((all) => all.join(':'))

const colons = fc.oneof(
  groups(8, 8),
  fc.tuple(groups(0, 4), groups(0, 4)).map((halves) => halves.join('::')),
  fc
    .tuple(fc.oneof(groups(6, 6), fc.constantFrom(':', '::ffff', '0:0:0:0:0:FFFF', '64:ff9b:')), dotted)
    .map((parts) => parts.join(':')),
)

const wellFormed = fc.oneof(dotted, colons, colons)
const damaged = fc
  .tuple(
    wellFormed,
    fc.nat(40),
    fc.nat(1),
    fc.constantFrom('', ' ', '\n', '0', ':', '::', '.', '%eth0', '/24', '[', 'g', '٣'),
  )
  .map(([text, at, cut, insert]) => text.slice(0, at) + insert + text.slice(at + cut))

/** Addresses in every spelling, near misses, and noise. */
export const addressText = fc.oneof(
  { arbitrary: wellFormed, weight: 5 },
  { arbitrary: damaged, weight: 3 },
  fc.string(),
)
