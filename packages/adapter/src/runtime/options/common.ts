import type { Runnable } from '@purekube/core'
import { configure, kindsOf, type Loop, type ConfigReader } from '../../engine/loop.js'
import { readTextFileSync } from '../text/read.js'
import type { ClusterCredentials } from '../credentials/cluster-credentials.js'
import { InputError } from '../../engine/errors.js'
import { hasMethod } from './signature.js'

/** One controller or group, or several. */
export type Runnables = Runnable | readonly Runnable[]

/** The caller's own `KubeConfig`s, from client-node 1.x or 2.x. */
export interface ClusterConfigs {
  /** Where every kind lives that names no cluster, or one that is not given. */
  readonly main: ClusterCredentials
  /** A second cluster, under the name that kinds give it. */
  readonly [name: string]: ClusterCredentials
}

/** The option that every function has which takes controllers. */
export interface ConfigOptions {
  /** Settings by the name of a controller or group. An unknown key is an `InputError`. Default: none. */
  readonly config?: Readonly<Record<string, unknown>>
}

/** Answers `resolve` from this process's files and environment. */
export const readFromProcess: ConfigReader = (read) =>
  read.type === 'file' ? readTextFileSync(read.path) : process.env[read.name]

export const configured = (controllers: Runnables, { config }: ConfigOptions): Loop[] =>
  configure([controllers].flat(), config ?? {}, readFromProcess)

export const usesSensitiveKind = (controllers: Runnables, options: ConfigOptions): boolean =>
  configured(controllers, options)
    .flatMap(kindsOf)
    .some((kind) => kind.sensitive)

/** A misspelt name would otherwise send that cluster's writes to the main one. */
export function checkClusterNames(loops: readonly Loop[], clusters: Readonly<Record<string, unknown>>): void {
  const known = [...new Set(['main', ...loops.flatMap(kindsOf).map((kind) => kind.cluster ?? 'main')])]
  const stray = Object.keys(clusters).find((name) => !known.includes(name))
  if (stray !== undefined) throw new InputError(`unknown cluster "${stray}" (known: ${known.join(', ')})`)
}

export function checkClusters(loops: readonly Loop[], clusters: ClusterConfigs | undefined): void {
  const all = { ...clusters, main: clusters?.main }
  for (const [name, credentials] of Object.entries(all)) {
    if (!hasMethod(credentials, 'getCurrentCluster'))
      throw new InputError(`clusters.${name} must be a KubeConfig, or what loadKubeConfig resolves to`)
  }
  checkClusterNames(loops, all)
}
