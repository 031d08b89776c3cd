import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { InputError } from '@purekube/adapter'
import { printable, readTextFile } from '@purekube/adapter/internal/text'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import { FAILSAFE_SCHEMA, load, Type, YAMLException } from 'js-yaml'
import { environmentProfile, type Environment, type Profile } from './profile.js'

type Options = Readonly<Record<string, unknown>>

export function usualFolders({ XDG_CONFIG_HOME, HOME }: Environment): string[] {
  const config = XDG_CONFIG_HOME || (HOME && join(HOME, '.config'))
  return ['.', ...(config ? [join(config, 'openstack')] : []), '/etc/openstack']
}

/** A cloud of clouds.yaml, with what secure.yaml has for it laid over it. */
export async function cloudProfile(
  name: string,
  env: Environment,
  folders: readonly string[],
): Promise<Profile> {
  const file = env.OS_CLIENT_CONFIG_FILE || find('clouds', folders)
  if (file === undefined)
    throw new InputError(
      printable(`OS_CLOUD is ${name}, but there is no clouds.yaml in ${folders.join(', ')}`),
    )
  const secureFile = env.OS_CLIENT_SECURE_FILE || find('secure', [dirname(file), ...folders])

  const clouds = await readClouds(file)
  const entries = [member(clouds, name), secureFile && member(await readClouds(secureFile), name)]
  if (!entries.some(isRecord)) {
    const known = Object.keys(clouds).join(', ') || 'none'
    throw new InputError(printable(`${file}: there is no cloud ${name} (known: ${known})`))
  }

  const source = printable(`${file}: cloud ${name}`)
  const options = new Map(entries.filter(isRecord).flatMap(flatten))
  const variables = environmentProfile(env)
  const get = (option: string): string | undefined => {
    const value = options.get(option)
    if (value === undefined || typeof value === 'string') return value
    throw new InputError(`${source}: ${option} must be text`)
  }
  const regions = regionsOf(options.get('regions'))
  const region = variables.get('region_name') ?? get('region_name') ?? regions[0]?.name
  const own = regions.find(({ name }) => name === region)?.values ?? {}
  for (const [option, value] of flatten(own)) options.set(option, value)
  return {
    source,
    spell: (option) => option,
    // As with the `openstack` command, variables may choose among endpoints, and supply the password.
    get(option) {
      if (option === 'region_name') return region
      if (option === 'interface') return variables.get(option) ?? get(option)
      return get(option) ?? (option === 'password' ? variables.get(option) : undefined)
    },
  }
}

const find = (stem: string, folders: readonly string[]): string | undefined =>
  folders
    .flatMap((folder) => ['yaml', 'yml', 'json'].map((end) => join(folder, `${stem}.${end}`)))
    .find(existsSync)

const flatten = (cloud: Options): (readonly [string, unknown])[] =>
  [...Object.entries(cloud), ...Object.entries(isRecord(cloud.auth) ? cloud.auth : {})]
    .filter(([, value]) => value !== null && value !== '')
    .map(([option, value]) => [option.replaceAll('-', '_'), value])

/** A region is a name, or a name with `values` that are laid over the cloud's. */
const regionsOf = (regions: unknown): { name: string; values: Options }[] =>
  (isList(regions) ? regions : []).flatMap((region) => {
    const { name, values } = isRecord(region) ? region : { name: region, values: {} }
    return typeof name === 'string' ? { name, values: isRecord(values) ? values : {} } : []
  })

const scalar = (tag: string, spellings: readonly unknown[]): Type =>
  new Type(`tag:yaml.org,2002:${tag}`, {
    kind: 'scalar',
    resolve: (text) => spellings.includes(text),
    construct: () => null,
  })

/** Everything but null stays text, so that a password such as 0123 is sent as it was written. */
const textSchema = FAILSAFE_SCHEMA.extend({
  implicit: [scalar('null', ['~', 'null']), scalar('merge', ['<<'])],
})

async function readClouds(file: string): Promise<Options> {
  const text = await readTextFile(file)
  try {
    const document = load(text, { schema: textSchema })
    return isRecord(document) && isRecord(document.clouds) ? document.clouds : {}
  } catch (error) {
    // The parser's message quotes the lines around the mistake, and those may hold a password.
    const line = error instanceof YAMLException && error.mark ? `:${error.mark.line + 1}` : ''
    throw new InputError(printable(`${file}${line}: not valid YAML`))
  }
}
