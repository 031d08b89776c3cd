import { member } from '@purekube/core/internal/json'
import { posix } from 'node:path'
import { configure, type Loop } from '../../engine/loop.js'
import { toYaml } from '../files/to-yaml.js'
import { InputError } from '../../engine/errors.js'
import { readFromProcess, type Runnables } from '../../runtime/options/common.js'
import type { ManifestsOptions } from './options.js'

export const CONFIG_PATH = '/etc/purekube/config.yaml'

/** Relative paths in the settings start here. */
export const WORKING_DIRECTORY = '/app'

const LARGEST_CONFIG_MAP = 1024 * 1024

/** All that a Pod needs in order to resolve the settings as this process did. */
export interface Settings {
  readonly options: ManifestsOptions
  readonly loops: readonly Loop[]
  /** The config file and what `resolve` read, each with its key in the ConfigMap and its path in the Pod. */
  readonly files: readonly { readonly key: string; readonly path: string; readonly content: string }[]
  /** What `resolve` found set in this process's environment. */
  readonly variables: readonly string[]
}

export function captureSettings(controllers: Runnables, options: ManifestsOptions): Settings {
  const { config = {}, env = {} } = options
  const read = new Map<string, string>()
  const variables = new Set<string>()
  const loops = configure([controllers].flat(), config, (request) => {
    const literal = request.type === 'env' ? member(env, request.name) : undefined
    if (literal !== undefined) return literal
    const value = readFromProcess(request)
    if (value === undefined) return value
    if (request.type === 'env') variables.add(request.name)
    else read.set(posix.resolve(WORKING_DIRECTORY, request.path), value)
    return value
  })
  if (read.has(CONFIG_PATH))
    throw new InputError(`${CONFIG_PATH} is the Pod's config file, so resolve cannot read it`)
  const files = [
    { key: posix.basename(CONFIG_PATH), path: CONFIG_PATH, content: toYaml([config]) },
    ...[...read].map(([path, content], i) => {
      const key = `${i + 1}-${posix
        .basename(path)
        .replace(/[^\w.-]/g, '_')
        .slice(-100)}`
      return { key, path, content }
    }),
  ]
  const bytes = files.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0)
  if (bytes > LARGEST_CONFIG_MAP)
    throw new InputError(`the settings and their files take ${bytes} bytes, and a ConfigMap holds 1 MiB`)
  return { options, loops, files, variables: [...variables] }
}
