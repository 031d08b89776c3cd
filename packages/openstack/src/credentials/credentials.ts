import { homedir } from 'node:os'
import { createSecureContext, type ConnectionOptions } from 'node:tls'
import { InputError } from '@purekube/adapter'
import { readTextFile } from '@purekube/adapter/internal/text'
import { cloudProfile } from './clouds-file.js'
import { identityOf, type Identity } from './identity.js'
import { environmentProfile, type Environment, type Profile } from './profile.js'

/** All that it takes to reach a cloud. */
export interface Credentials extends Identity {
  readonly interface: string
  readonly region?: string
  readonly tls: ConnectionOptions
}

export async function loadCredentials(env: Environment, folders: readonly string[]): Promise<Credentials> {
  const profile = env.OS_CLOUD ? await cloudProfile(env.OS_CLOUD, env, folders) : environmentProfile(env)
  return {
    ...identityOf(profile),
    interface: interfaceOf(profile),
    region: profile.get('region_name'),
    tls: await tlsOf(profile, env.HOME || homedir()),
  }
}

function interfaceOf(profile: Profile): string {
  const name = (profile.get('interface') ?? profile.get('endpoint_type') ?? 'public').replace(/URL$/, '')
  if (['public', 'internal', 'admin'].includes(name)) return name
  throw new InputError(`${profile.source}: ${profile.spell('interface')} must be public, internal or admin`)
}

async function tlsOf(profile: Profile, home: string): Promise<ConnectionOptions> {
  const ca = await pem(profile, 'cacert', home)
  const cert = await pem(profile, 'cert', home)
  const certificates = { ca, cert, key: (await pem(profile, 'key', home)) ?? cert }
  try {
    createSecureContext(certificates)
  } catch {
    const options = `${profile.spell('cert')} and ${profile.spell('key')}`
    throw new InputError(`${profile.source}: ${options} must be a certificate and its unencrypted key`)
  }
  const insecure = flag(profile, 'insecure') === true || flag(profile, 'verify') === false
  return { ...certificates, rejectUnauthorized: !insecure }
}

async function pem(profile: Profile, option: string, home: string): Promise<string | undefined> {
  const path = profile.get(option)?.replace(/^~(?=\/)/, () => home)
  const text = path && (await readTextFile(path))
  if (text === undefined || text.includes('-----BEGIN ')) return text
  throw new InputError(`${profile.source}: ${profile.spell(option)} must name a PEM file`)
}

function flag(profile: Profile, option: string): boolean | undefined {
  const value = profile.get(option)
  if (value === undefined) return undefined
  if (/^(true|yes|on|1)$/i.test(value)) return true
  if (/^(false|no|off|0)$/i.test(value)) return false
  throw new InputError(`${profile.source}: ${profile.spell(option)} must be true or false`)
}
