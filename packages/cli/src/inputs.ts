import { InputError, loadKubeConfig, loadManifests, type ClusterConfigs } from '@purekube/adapter'
import type { Manifest } from '@purekube/core'
import type { ClusterFlags } from './flags.js'

export async function loadClusters(flags: ClusterFlags): Promise<ClusterConfigs> {
  const { kubeconfig, context, cluster = {} } = flags
  const clusters = new Map([['main', await loadKubeConfig({ file: kubeconfig, context })]])
  for (const [name, file] of Object.entries(cluster)) {
    if (name === 'main') throw new InputError('--cluster main: give the main cluster with --kubeconfig')
    clusters.set(name, await loadKubeConfig({ file }))
  }
  return Object.fromEntries(clusters) as ClusterConfigs
}

/** No objects at all is what a failed `kubectl get` leaves in a pipe, and must not pass for "nothing to do". */
export async function loadObjects(paths: readonly string[]): Promise<Manifest[]> {
  const objects = await loadManifests(paths)
  if (objects.length > 0) return objects
  const places = paths.map((path) => (path === '-' ? 'standard input' : path))
  throw new InputError(`no objects in ${places.join(', ')}`)
}
