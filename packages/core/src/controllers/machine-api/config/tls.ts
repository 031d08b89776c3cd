import * as E from 'fp-ts/lib/Either.js'
import type { Inputs } from './inputs.js'

/** The TLS settings of the operands' servers. */
export interface TlsProfile {
  /** Such as `VersionTLS12`. */
  readonly minVersion: string
  /** Go's names for the ciphers. An empty list leaves the choice to Go, as TLS 1.3 always does. */
  readonly ciphers: readonly string[]
}

/** Go's name for a cipher, and then the others that a profile may use. */
type Cipher = readonly [name: string, ...aliases: string[]]

const MODERN: readonly Cipher[] = [
  ['TLS_AES_128_GCM_SHA256'],
  ['TLS_AES_256_GCM_SHA384'],
  ['TLS_CHACHA20_POLY1305_SHA256'],
]

const INTERMEDIATE: readonly Cipher[] = [
  ...MODERN,
  ['TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256', 'ECDHE-ECDSA-AES128-GCM-SHA256'],
  ['TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256', 'ECDHE-RSA-AES128-GCM-SHA256'],
  ['TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384', 'ECDHE-ECDSA-AES256-GCM-SHA384'],
  ['TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384', 'ECDHE-RSA-AES256-GCM-SHA384'],
  [
    'TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256',
    'ECDHE-ECDSA-CHACHA20-POLY1305',
    'TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305',
  ],
  [
    'TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256',
    'ECDHE-RSA-CHACHA20-POLY1305',
    'TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305',
  ],
]

const OLD: readonly Cipher[] = [
  ...INTERMEDIATE,
  ['TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256', 'ECDHE-ECDSA-AES128-SHA256'],
  ['TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256', 'ECDHE-RSA-AES128-SHA256'],
  ['TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA', 'ECDHE-ECDSA-AES128-SHA'],
  ['TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA', 'ECDHE-RSA-AES128-SHA'],
  ['TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA', 'ECDHE-ECDSA-AES256-SHA'],
  ['TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA', 'ECDHE-RSA-AES256-SHA'],
  ['TLS_RSA_WITH_AES_128_GCM_SHA256', 'AES128-GCM-SHA256'],
  ['TLS_RSA_WITH_AES_256_GCM_SHA384', 'AES256-GCM-SHA384'],
  ['TLS_RSA_WITH_AES_128_CBC_SHA256', 'AES128-SHA256'],
  ['TLS_RSA_WITH_AES_128_CBC_SHA', 'AES128-SHA'],
  ['TLS_RSA_WITH_AES_256_CBC_SHA', 'AES256-SHA'],
  ['TLS_RSA_WITH_3DES_EDE_CBC_SHA', 'DES-CBC3-SHA'],
]

const KNOWN: readonly Cipher[] = [
  ...OLD,
  ['TLS_ECDHE_RSA_WITH_3DES_EDE_CBC_SHA', 'ECDHE-RSA-DES-CBC3-SHA'],
  ['TLS_RSA_WITH_RC4_128_SHA'],
  ['TLS_ECDHE_ECDSA_WITH_RC4_128_SHA'],
  ['TLS_ECDHE_RSA_WITH_RC4_128_SHA'],
]

const profile = (minVersion: string, ciphers: readonly Cipher[]): TlsProfile => ({
  minVersion,
  ciphers: minVersion === 'VersionTLS13' ? [] : ciphers.map(([name]) => name),
})

/** The profile that the operands must follow. Unless the cluster demands adherence, it is Intermediate. */
export function tlsProfileOf({ apiServer }: Inputs): E.Either<string, TlsProfile> {
  const { tlsAdherence = '', tlsSecurityProfile } = apiServer?.spec ?? {}
  const adheres = tlsAdherence !== '' && tlsAdherence !== 'LegacyAdheringComponentsOnly'
  const type = adheres ? tlsSecurityProfile?.type : 'Intermediate'
  if (type === 'Old') return E.right(profile('VersionTLS10', OLD))
  if (type === 'Modern') return E.right(profile('VersionTLS13', MODERN))
  if (type !== 'Custom') return E.right(profile('VersionTLS12', INTERMEDIATE))
  const custom = tlsSecurityProfile?.custom
  if (custom === undefined) return E.left('APIServer "cluster" has a Custom TLS profile without "custom"')
  const ciphers = (custom.ciphers ?? []).flatMap((name) => KNOWN.filter((names) => names.includes(name)))
  return E.right(profile(custom.minTLSVersion ?? '', ciphers))
}
