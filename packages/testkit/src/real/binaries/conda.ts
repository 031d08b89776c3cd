import { execFile } from 'node:child_process'

export const CONDA_VERSION = '1.34.3'
export const CONDA_PACKAGES = [`kubernetes-server=${CONDA_VERSION}`, 'etcd']

/** Installs etcd, kube-apiserver and kube-controller-manager in `directory`/bin. */
export function installFromConda(conda: string, directory: string, env: NodeJS.ProcessEnv): Promise<void> {
  const channel = ['--override-channels', '-c', 'conda-forge']
  const args = ['create', '-y', '-q', '-p', directory, ...channel, ...CONDA_PACKAGES]
  return new Promise((resolve, reject) => {
    execFile(conda, args, { env, maxBuffer: 2 ** 26 }, (error, _output, stderr) => {
      if (!error) resolve()
      else reject(new Error(stderr.trim().split('\n').at(-1) || `${conda} ended with ${error.code}`))
    })
  })
}
