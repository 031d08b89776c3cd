import { InputError } from '@purekube/adapter'
import type { JsonObject } from '@purekube/core'
import type { Profile } from './profile.js'

/** Who logs in, in the form that Keystone takes. */
export interface Identity {
  readonly authUrl: string
  readonly identity: JsonObject
  /** An application credential has none: it is bound to its project. */
  readonly scope?: JsonObject
  readonly secret: string
}

const PASSWORD_TYPES = ['password', 'v3password']
const APPLICATION_TYPES = ['applicationcredential', 'v3applicationcredential']
const APPLICATION_OPTIONS = ['id', 'name', 'secret'].map((part) => `application_credential_${part}`)

/** Reads a profile's options, and notes all that is missing, so that one message can name it. */
class Form {
  readonly missing: string[] = []

  constructor(readonly profile: Profile) {}

  require(option: string): string {
    return this.profile.get(option) ?? this.lack(option) ?? ''
  }

  lack(...alternatives: string[]): undefined {
    this.missing.push(alternatives.map((option) => this.profile.spell(option)).join(' or '))
  }

  /** Such as `{ id }` from `project_id`, or else `{ name }` from `project_name`. */
  reference(prefix: string): JsonObject | undefined {
    const [id, name] = [this.profile.get(`${prefix}_id`), this.profile.get(`${prefix}_name`)]
    return id ? { id } : name ? { name } : undefined
  }

  domainOf(owner: 'user' | 'project'): JsonObject | undefined {
    const id = this.profile.get('default_domain')
    const common = this.reference('domain') ?? this.reference('default_domain') ?? (id ? { id } : undefined)
    return this.reference(`${owner}_domain`) ?? common
  }
}

export function identityOf(profile: Profile): Identity {
  const form = new Form(profile)
  const authUrl = form.require('auth_url')
  const login = usesApplicationCredential(profile) ? applicationLogin(form) : passwordLogin(form)
  if (form.missing.length > 0) throw new InputError(`${profile.source}: missing ${form.missing.join(', ')}`)
  if (!/^https?:\/\/[^/@]+(\/|$)/.test(authUrl) || !URL.canParse(authUrl))
    throw new InputError(
      `${profile.source}: ${profile.spell('auth_url')} must be an http(s) URL with no user`,
    )
  return { authUrl, ...login }
}

function usesApplicationCredential(profile: Profile): boolean {
  const type = profile.get('auth_type')
  if (type === undefined) return APPLICATION_OPTIONS.some((option) => profile.get(option))
  if (APPLICATION_TYPES.includes(type) || PASSWORD_TYPES.includes(type))
    return APPLICATION_TYPES.includes(type)
  throw new InputError(
    `${profile.source}: ${profile.spell('auth_type')} must be password or v3applicationcredential`,
  )
}

function applicationLogin(form: Form): Omit<Identity, 'authUrl'> {
  const credential = form.reference('application_credential') ?? form.lack('application_credential_id')
  const secret = form.require('application_credential_secret')
  const user = credential?.name === undefined ? undefined : userOf(form)
  const application_credential = { ...credential, user, secret }
  return { identity: { methods: ['application_credential'], application_credential }, secret }
}

function passwordLogin(form: Form): Omit<Identity, 'authUrl'> {
  const user = { ...userOf(form), password: form.require('password') }
  return {
    identity: { methods: ['password'], password: { user } },
    scope: scopeOf(form),
    secret: user.password,
  }
}

function userOf(form: Form): JsonObject {
  const id = form.profile.get('user_id')
  if (id) return { id }
  return { name: form.require('username'), domain: form.domainOf('user') ?? form.lack('user_domain_name') }
}

function scopeOf(form: Form): JsonObject | undefined {
  const project = form.reference('project') ?? form.reference('tenant')
  if (project?.id) return { project }
  if (project) {
    const domain = form.domainOf('project') ?? form.domainOf('user') ?? form.lack('project_domain_name')
    return { project: { ...project, domain } }
  }
  if (form.profile.get('system_scope')) return { system: { all: true } }
  const domain = form.reference('domain')
  return domain ? { domain } : form.lack('project_name', 'project_id')
}
