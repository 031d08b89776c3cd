import { expect, test } from '@jest/globals'
import { flatten } from '@purekube/core'
import { perMachine, type EndpointSlice, type Machine } from '@purekube/core/endpoint-slices'
import { reconcileOnce } from '@purekube/testkit'
import fc from 'fast-check'
import { canonical } from '../../../../testkit/src/controllers/endpoint-slices/addresses.js'
import { addressText } from './address-texts.js'
import { at, cluster, DUAL_STACK, service } from './fixtures.js'

const { observed } = reconcileOnce(perMachine, 'ns/m', { objects: cluster({ service: service(DUAL_STACK) }) })

/** The address in the IPv4 slice, and that in the IPv6 slice, of a Machine with this status. */
function ofStatus({ status }: Pick<Machine, 'status'>) {
  const wanted = observed.wanted.map((slice) => ({ ...slice, machine: { ...slice.machine, status } }))
  return flatten(perMachine.reconcile({ wanted, undecodable: [] }))
    .filter((action) => action.type === 'create')
    .map(({ object }) => (object.endpoints as EndpointSlice['endpoints'])?.[0]?.addresses[0])
}
const chosen = (...texts: string[]) => ofStatus(at(...texts))

test('the first usable InternalIP of each family is chosen, and no other', () => {
  expect(chosen('bogus', '169.254.0.2', 'fd00::1', '10.0.0.5', '10.0.0.5', '10.8.0.2', 'fd00::2')).toEqual([
    '10.0.0.5',
    'fd00::1',
  ])
})

test('other types of address are skipped', () => {
  const addresses = ['ExternalIP', 'Hostname', 'InternalIP'].map((type, i) => ({
    type,
    address: `10.0.0.${i}`,
  }))
  expect(ofStatus({ status: { addresses } })).toEqual(['10.0.0.2', undefined])
})

test.each([
  ...[
    '',
    'bogus',
    '10.0.0',
    '10.0.0.5.6',
    '10.0.0.256',
    '10.0.0.05',
    '0x0a.0.0.5',
    '167772165',
    ' 10.0.0.5',
    '10.0.0.5\n',
  ],
  ...[
    '10.0.0.5:80',
    '10.0.0.5/32',
    '[fd00::1]',
    'fd00::1/64',
    'fd00::1%eth0',
    'fd00::1::2',
    'fd00:::1',
    ':fd00::1',
  ],
  ...[
    '1:2:3:4:5:6:7',
    '1:2:3:4:5:6:7:8:9',
    '1:2:3:4::5:6:7:8',
    'fd00::00001',
    '::ffff:10.0.0.05',
    '::ffff:0xa.0.0.5',
    '10.0.0.5::',
  ],
])('%j does not parse', (text) => {
  expect(chosen(text)).toEqual([undefined, undefined])
})

test.each([
  ...['0.0.0.0', '127.0.0.1', '127.255.255.255', '169.254.0.2', '224.0.0.1', '239.255.255.255'],
  ...[
    '::',
    '::1',
    '0:0:0:0:0:0:0:1',
    'fe80::1',
    'FEBF::1',
    'ff00::',
    'ff02::1',
    '::ffff:127.0.0.1',
    '::ffff:0:0',
  ],
])('%s is excluded', (text) => {
  expect(chosen(text)).toEqual([undefined, undefined])
})

test.each(['0.0.0.1', '128.0.0.0', '169.253.0.1', '223.255.255.255', '240.0.0.0'])(
  '%s is just outside what is excluded',
  (text) => {
    expect(chosen(text)).toEqual([text, undefined])
  },
)

test.each(['::ffff:10.0.0.5', '::FFFF:a00:5', '0:0:0:0:0:ffff:10.0.0.5', '0000::ffff:0a00:0005'])(
  '%s is unmapped',
  (text) => {
    expect(chosen(text)).toEqual(['10.0.0.5', undefined])
  },
)

test.each([
  ['2001:0DB8:0:0:0:0:0:5', '2001:db8::5'],
  ['1:0:0:2:0:0:0:3', '1:0:0:2::3'],
  ['1:0:0:2:3:0:0:4', '1::2:3:0:0:4'],
  ['1:2:3:4:5:6::8', '1:2:3:4:5:6:0:8'],
  ['fec0:0:0:0:0:0:0:0', 'fec0::'],
  ['::2', '::2'],
  ['::10.0.0.5', '::a00:5'],
  ['64:ff9b::10.0.0.5', '64:ff9b::a00:5'],
])('%s is printed as %s', (text, printed) => {
  expect(chosen(text)).toEqual([undefined, printed])
})

test("any text is read as Node's own parsers read it", () => {
  const agrees = (text: string) =>
    expect(chosen(text)).toEqual([canonical(text, 'IPv4'), canonical(text, 'IPv6')])
  fc.assert(fc.property(addressText, agrees), { seed: 1, numRuns: 3000 })
})
