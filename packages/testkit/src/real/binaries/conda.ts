import { execFile } from 'node:child_process'
import { findExecutable, searchPath, type Environment } from './executables.js'

export const CONDA_VERSION = '1.34.3'
export const CONDA_PACKAGES = [`kubernetes-server=${CONDA_VERSION}`, 'etcd']

export const findConda = (env: Environment): string | undefined =>
  ['micromamba', 'mamba', 'conda'].map((name) => findExecutable(name, searchPath(env))).find(Boolean)

/** Installs etcd, kube-apiserver and kube-controller-manager in `directory`/bin. */
export function installFromConda(conda: string, directory: string, env: Environment): Promise<void> {
  const args = [
    'create',
    '-y',
    '-q',
    '-p',
    directory,
    '--override-channels',
    '-c',
    'conda-forge',
    ...CONDA_PACKAGES,
  ]
  return new Promise((resolve, reject) => {
    execFile(conda, args, { env, maxBuffer: 2 ** 26 }, (error, _output, complaints) => {
      if (!error) resolve()
      else reject(new Error(complaints.trim().split('\n').at(-1) || `${conda} ended with ${error.code}`))
    })
  })
}
