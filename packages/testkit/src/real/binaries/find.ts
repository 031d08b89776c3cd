import { homedir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import which from 'which'
import { installOnce } from './cache.js'
import { CONDA_PACKAGES, CONDA_VERSION, installFromConda } from './conda.js'
import { ENVTEST_INDEX, ENVTEST_VERSION, installFromEnvtest } from './envtest.js'

export interface Binaries {
  readonly etcd: string
  readonly apiServer: string
  /** Only where it was asked for. */
  readonly controllerManager?: string
}

export interface Host {
  readonly env: NodeJS.ProcessEnv
  readonly envtestIndex: string
  readonly report: (progress: string) => void
}

const thisHost = (): Host => ({
  env: process.env,
  envtestIndex: ENVTEST_INDEX,
  report: (progress) => void process.stderr.write(`${progress}\n`),
})

/** Empty entries are left out, since they would stand for the working directory. */
function findExecutable(name: string, places: readonly (string | undefined)[]): string | undefined {
  const path = places.join(delimiter).split(delimiter).filter(Boolean).join(delimiter)
  const found = path && which.sync(name, { path, nothrow: true })
  return found ? resolve(found) : undefined
}

/** Looks in KUBEBUILDER_ASSETS, on PATH and in the cache, and installs in the cache what is in none of them. */
export async function findBinaries(
  withControllerManager: boolean,
  host: Host = thisHost(),
): Promise<Binaries> {
  const { env } = host
  const cache = join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'purekube')
  const fromConda = join(cache, `conda-forge-${CONDA_VERSION}`)
  const fromEnvtest = join(cache, `envtest-${ENVTEST_VERSION}`)
  const places = [env.KUBEBUILDER_ASSETS, env.PATH, join(fromConda, 'bin'), join(fromEnvtest, 'bin')]

  const names = ['etcd', 'kube-apiserver', ...(withControllerManager ? ['kube-controller-manager'] : [])]
  const missing = (): string[] => names.filter((name) => !findExecutable(name, places))
  const isComplete = (): boolean => missing().length === 0
  const problems: string[] = []

  const attempt = async (
    source: string,
    target: string,
    install: (to: string) => Promise<void>,
  ): Promise<void> => {
    if (isComplete()) return
    await installOnce(target, isComplete, (directory) => {
      host.report(`purekube: installing ${missing().join(', ')} from ${source} in ${cache} (once)...`)
      return install(directory)
    }).catch((error: unknown) => problems.push(`${source}: ${(error as Error).message}`))
  }

  const conda = ['micromamba', 'mamba', 'conda'].map((name) => findExecutable(name, [env.PATH])).find(Boolean)
  if (conda) await attempt('conda-forge', fromConda, (directory) => installFromConda(conda, directory, env))
  else problems.push('conda-forge: none of micromamba, mamba and conda is on PATH')
  if (missing().includes('kube-controller-manager'))
    problems.push('the envtest releases: no kube-controller-manager')
  else await attempt('the envtest releases', fromEnvtest, (to) => installFromEnvtest(host.envtestIndex, to))

  const [etcd, apiServer, controllerManager] = names.map((name) => findExecutable(name, places))
  if (etcd && apiServer && isComplete()) return { etcd, apiServer, controllerManager }
  throw new Error(
    `Could not find or install ${missing().join(', ')} (${problems.join('; ')}). ` +
      `Run "micromamba create -p DIR -c conda-forge ${CONDA_PACKAGES.join(' ')}" and set KUBEBUILDER_ASSETS=DIR/bin.`,
  )
}
