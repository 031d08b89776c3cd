import { describe, expect, test } from '@jest/globals'
import type { JsonObject, Manifest } from '@purekube/core'
import { operatorConfig } from '@purekube/core/machine-api'
import * as fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import {
  adhering,
  configObject,
  converged,
  edited,
  gatesFor,
  IMAGES,
  inputs,
  N,
  NO_HEALTH_CHECKS,
} from './support.js'
import { once, planOf, trustedCa, V, without } from './support.js'

function configOf(objects: readonly Manifest[], settings?: object) {
  const { observed } = once(objects, settings)
  const config = operatorConfig(observed.inputs, observed.config)
  if (E.isLeft(config)) throw new Error(config.left.message)
  return config.right
}

const onlyFails = (message: string) => [{ type: 'fail', message }]

test('operatorConfig works alone, on objects without metadata', () => {
  const given = {
    infrastructure: { status: { platformStatus: { type: 'GCP' } } },
    proxy: { status: { noProxy: '.svc' } },
    apiServer: { spec: adhering({ type: 'Modern' }) },
    featureGate: { status: { featureGates: [gatesFor(V, ['MachineAPIMigration'])] } },
    clusterVersion: null,
    trustedCa: { data: { a: 'b' } },
  }
  expect(
    operatorConfig(given, { namespace: N, images: IMAGES, releaseVersion: V, enablePprof: true }),
  ).toEqual(
    E.right({
      namespace: N,
      releaseVersion: V,
      platform: 'GCP',
      noOp: false,
      images: {
        operator: IMAGES.machineAPIOperator,
        kubeRBACProxy: IMAGES.kubeRBACProxy,
        provider: 'images.example/gcp:1',
      },
      featureGates: { MachineAPIMigration: true },
      machineHealthChecks: true,
      pprof: false,
      tls: { minVersion: 'VersionTLS13', ciphers: [] },
      proxy: { httpProxy: '', httpsProxy: '', noProxy: '.svc' },
      trustedCaHash: 'L9A_7g==',
    }),
  )
})

describe.each(['AWS', 'None'])('on %s, the reconcile fails and writes nothing', (platform) => {
  test.each(['Infrastructure', 'Proxy', 'APIServer', 'FeatureGate'])('without %s', (kind) => {
    const drifted = edited(converged(inputs({ platform })), { Deployment: { spec: { replicas: 0 } } })
    for (const objects of [inputs({ platform }), drifted]) {
      expect(planOf(without(objects, kind))).toEqual(onlyFails(`${kind} "cluster" is missing`))
    }
  })

  test('without gates for the release, whatever the spec of FeatureGate says', () => {
    const spec = { featureSet: 'CustomNoUpgrade', customNoUpgrade: { enabled: ['MachineAPIMigration'] } }
    const objects = edited(inputs({ platform, gates: [gatesFor('4.21.0'), gatesFor('4.22')] }), {
      FeatureGate: { spec },
    })
    expect(planOf(objects)).toEqual(onlyFails('FeatureGate "cluster" has no gates for version "4.22.0"'))
  })

  test('when a Custom profile that counts has no content', () => {
    expect(planOf(inputs({ platform, apiServer: adhering({ type: 'Custom' }) }))).toEqual(
      onlyFails('APIServer "cluster" has a Custom TLS profile without "custom"'),
    )
  })
})

test('an empty cluster has every missing object named at once', () => {
  expect(planOf([])).toEqual(
    onlyFails(expect.stringMatching(/Infrastructure.*Proxy.*APIServer.*FeatureGate/) as never),
  )
})

test('the older status.platform does not stand in for an empty platform type', () => {
  const objects = edited(inputs({ platform: '' }), { Infrastructure: { status: { platform: 'AWS' } } })
  expect(planOf(objects)).toEqual(onlyFails('Infrastructure "cluster" has no status.platformStatus.type'))
})

test('an input that does not decode is not taken for absent', () => {
  expect(() => planOf([...inputs(), trustedCa({ 'ca-bundle.crt': 1 })])).toThrow(
    'data.ca-bundle.crt: expected a string',
  )
})

describe('gates', () => {
  const gates = [gatesFor('4.21.0', ['VSphereMultiDisk']), gatesFor(V, ['MachineAPIMigration'])]
  const snapshot = { releaseVersion: '0.0.1-snapshot' }
  const release = (status: JsonObject) => [
    ...inputs({ gates }),
    configObject('ClusterVersion', { status }, 'version'),
  ]

  test('a release has its own, and does not read ClusterVersion', () => {
    const objects = release({ desired: { version: '4.21.0' } })
    expect(configOf(objects).featureGates).toEqual({ MachineAPIMigration: true })
    expect(once(objects).reads.map((read) => 'kind' in read && read.kind.kind)).not.toContain(
      'ClusterVersion',
    )
  })

  test('a snapshot has those of the desired version, or else of the latest in the history', () => {
    const history = [{ version: '4.21.0' }, { version: V }]
    const gatesAt = (version: string) =>
      configOf(release({ desired: { version }, history }), snapshot).featureGates
    expect(gatesAt(V)).toEqual({ MachineAPIMigration: true })
    expect(gatesAt('')).toEqual({ VSphereMultiDisk: true })
  })

  test('a snapshot needs ClusterVersion to name a version', () => {
    expect(() => configOf(inputs(), snapshot)).toThrow('ClusterVersion "version" is missing')
    expect(() => configOf(release({}), snapshot)).toThrow('no gates for version ""')
  })

  test('one in both lists is on, and one that the operands do not take is dropped', () => {
    const both = gatesFor(V, ['VSphereMultiDisk', 'Other'], ['VSphereMultiDisk', 'AWSDedicatedHosts'])
    expect(configOf(inputs({ gates: [both] })).featureGates).toEqual({
      AWSDedicatedHosts: false,
      VSphereMultiDisk: true,
    })
  })

  test.each([
    ['unlisted', gatesFor(V), true],
    ['off', gatesFor(V, [], [NO_HEALTH_CHECKS]), true],
    ['on', gatesFor(V, [NO_HEALTH_CHECKS]), false],
  ])('health checks follow their disabling gate when it is %s', (_, entry, expected) => {
    expect(configOf(inputs({ gates: [entry] })).machineHealthChecks).toBe(expected)
  })
})

describe('the TLS profile', () => {
  const tlsOf = (apiServer: JsonObject) => configOf(inputs({ apiServer })).tls
  const custom = (ciphers: string[], minTLSVersion?: string) =>
    tlsOf(adhering({ type: 'Custom', custom: { ciphers, minTLSVersion } }))

  const TLS13 = ['TLS_AES_128_GCM_SHA256', 'TLS_AES_256_GCM_SHA384', 'TLS_CHACHA20_POLY1305_SHA256']
  const forwardSecret = (...suites: string[]) =>
    suites.flatMap((one) => [`ECDHE-ECDSA-${one}`, `ECDHE-RSA-${one}`])
  const STRONG = forwardSecret('AES128-GCM-SHA256', 'AES256-GCM-SHA384', 'CHACHA20-POLY1305')
  const WEAK = [
    ...forwardSecret('AES128-SHA256', 'AES128-SHA', 'AES256-SHA'),
    ...[
      'AES128-GCM-SHA256',
      'AES256-GCM-SHA384',
      'AES128-SHA256',
      'AES128-SHA',
      'AES256-SHA',
      'DES-CBC3-SHA',
    ],
  ]

  /** IANA's name for one of OpenSSL's, by the rules of the two and not by a table. */
  const iana = (name: string) =>
    name
      .replace(/^(ECDHE-\w+-)?/, (exchange) => `TLS-${exchange || 'RSA-'}WITH-`)
      .replace(/AES(\d+)-(GCM-)?/, (_, bits, gcm) => `AES-${bits}-${gcm ?? 'CBC-'}`)
      .replace('DES-CBC3', '3DES-EDE-CBC')
      .replace('POLY1305', 'POLY1305-SHA256')
      .replaceAll('-', '_')

  const INTERMEDIATE = { minVersion: 'VersionTLS12', ciphers: [...TLS13, ...STRONG.map(iana)] }

  test.each([undefined, '', 'LegacyAdheringComponentsOnly'])(
    'is Intermediate when adherence is %j',
    (tlsAdherence) => {
      for (const type of ['Old', 'Modern', 'Custom']) {
        expect(tlsOf({ tlsAdherence, tlsSecurityProfile: { type } })).toEqual(INTERMEDIATE)
      }
    },
  )

  test.each(['StrictAllComponents', 'SomethingNewer'])(
    'goes by its type when adherence is %s',
    (tlsAdherence) => {
      const typed = (type?: string) => tlsOf({ tlsAdherence, tlsSecurityProfile: { type } })
      expect(typed('Old')).toEqual({
        minVersion: 'VersionTLS10',
        ciphers: [...INTERMEDIATE.ciphers, ...WEAK.map(iana)],
      })
      expect(typed('Modern')).toEqual({ minVersion: 'VersionTLS13', ciphers: [] })
      for (const tls of [typed('Intermediate'), typed('Newer'), typed(), tlsOf({ tlsAdherence })]) {
        expect(tls).toEqual(INTERMEDIATE)
      }
    },
  )

  test('takes a cipher by any of its names', () => {
    const openSsl = [...STRONG, ...WEAK, 'ECDHE-RSA-DES-CBC3-SHA']
    const rc4 = ['RSA', 'ECDHE_ECDSA', 'ECDHE_RSA'].map((exchange) => `TLS_${exchange}_WITH_RC4_128_SHA`)
    const all = [...TLS13, ...openSsl.map(iana), ...rc4]
    const short = ['ECDSA', 'RSA'].map((key) => `TLS_ECDHE_${key}_WITH_CHACHA20_POLY1305`)
    expect(custom(openSsl).ciphers).toEqual(openSsl.map(iana))
    expect(custom(all).ciphers).toEqual(all)
    expect(custom(short).ciphers).toEqual(short.map((name) => `${name}_SHA256`))
  })

  test('keeps order and repeats, and drops unknown ciphers', () => {
    const known = ['AES256-SHA', 'AES128-SHA', 'AES256-SHA']
    expect(custom(['DHE-RSA-AES128-GCM-SHA256', ...known, 'constructor'], 'VersionTLS11')).toEqual({
      minVersion: 'VersionTLS11',
      ciphers: known.map(iana),
    })
  })

  test('has no ciphers from TLS 1.3 on', () => {
    expect(custom(STRONG, 'VersionTLS13').ciphers).toEqual([])
  })
})

describe('the hash of the trusted CA bundle', () => {
  const hashOf = (data?: JsonObject) => configOf([...inputs(), trustedCa(data)]).trustedCaHash

  function fnv1(json: string) {
    let hash = 2166136261n
    for (const byte of Buffer.from(`${json}\n`)) hash = BigInt.asUintN(32, hash * 16777619n) ^ BigInt(byte)
    return `${Buffer.from(hash.toString(16).padStart(8, '0'), 'hex').toString('base64url')}==`
  }

  test('is absent without the ConfigMap', () => {
    expect(configOf([...inputs(), trustedCa({ a: 'b' }, 'elsewhere')]).trustedCaHash).toBeNull()
  })

  test.each([
    [undefined, 'null'],
    [{}, 'null'],
    [{ 9: 'a', 10: 'b', b: 'c', B: 'd' }, '{"10":"b","9":"a","B":"d","b":"c"}'],
    [{ a: '<&>\u2028\u2029' }, '{"a":"\\u003c\\u0026\\u003e\\u2028\\u2029"}'],
    [{ a: '"\\\n%41 Főtanúsítvány 🔐' }, '{"a":"\\"\\\\\\n%41 Főtanúsítvány 🔐"}'],
  ])('of %j is that of %s', (data, json) => {
    expect(hashOf(data)).toBe(fnv1(json))
  })

  test('agrees with Node on UTF-8 and base64', () => {
    const texts = fc.string({ unit: 'binary' }).filter((text) => !/[<>&\u2028\u2029]/.test(text))
    fc.assert(
      fc.property(texts, (a) => hashOf({ a }) === fnv1(JSON.stringify({ a }))),
      { seed: 1, numRuns: 200 },
    )
  })
})
