import { manifests, type ManifestsOptions } from '@purekube/adapter'
import { toYaml } from '@purekube/adapter/internal/text'
import { loadControllers } from '../controllers/load.js'
import { type ConfigFlags, type Pairs } from '../flags.js'
import { print } from '../output.js'

type SameAsOptions = Pick<
  ManifestsOptions,
  'namespace' | 'image' | 'name' | 'env' | 'envSecret' | 'forCluster'
>

export interface ManifestsFlags extends ConfigFlags, SameAsOptions {
  readonly leaderElectionId?: string
  readonly watchNamespace?: readonly string[]
  readonly mountSecret?: Pairs
  readonly cluster?: Pairs
}

export async function manifestsVerb(names: readonly string[], flags: ManifestsFlags): Promise<boolean> {
  const { controllers, config } = await loadControllers(names, flags)
  const { leaderElectionId, watchNamespace, mountSecret, cluster, ...same } = flags
  const objects = manifests(controllers, {
    ...same,
    config,
    arguments: names,
    leaseName: leaderElectionId,
    watchNamespaces: watchNamespace,
    secretMounts: mountSecret,
    clusters: cluster,
  })
  await print(toYaml(objects))
  return true
}
