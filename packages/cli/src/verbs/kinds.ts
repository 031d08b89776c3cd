import { InputError, kinds, loadKubeConfig, type KindsOptions } from '@purekube/adapter'
import type { ClusterFlags } from '../flags.js'
import { loadObjects } from '../inputs.js'
import { print, warn } from '../output.js'

export interface KindsFlags extends Omit<ClusterFlags, 'cluster'> {
  readonly filename?: readonly string[]
}

export async function kindsVerb(flags: KindsFlags): Promise<boolean> {
  await print(await kinds({ ...(await inputOf(flags)), onWarning: warn }))
  return true
}

async function inputOf({ filename, kubeconfig, context }: KindsFlags): Promise<KindsOptions> {
  if (filename) return { objects: await loadObjects(filename) }
  if ((kubeconfig ?? context) === undefined)
    throw new InputError('kinds needs CRDs (-f FILE) or a cluster (--kubeconfig FILE or --context NAME)')
  return { cluster: await loadKubeConfig({ file: kubeconfig, context }) }
}
