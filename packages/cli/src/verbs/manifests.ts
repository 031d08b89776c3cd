import { manifests, type ManifestsOptions } from '@purekube/adapter'
import { readTextFile, toYaml } from '@purekube/adapter/internal/text'
import { loadControllers } from '../controllers/load.js'
import { type ConfigFlags, type Pairs } from '../flags.js'
import { print } from '../output.js'

type SameAsOptions = Pick<
  ManifestsOptions,
  'namespace' | 'image' | 'name' | 'shard' | 'env' | 'envSecret' | 'forCluster' | 'webhookSecret'
>

export interface ManifestsFlags extends ConfigFlags, SameAsOptions {
  readonly leaderElectionId?: string
  readonly watchNamespace?: readonly string[]
  readonly mountSecret?: Pairs
  readonly cluster?: Pairs
  readonly webhookCa?: string
}

export async function manifestsVerb(names: readonly string[], flags: ManifestsFlags): Promise<boolean> {
  const { controllers, config } = await loadControllers(names, flags)
  const { leaderElectionId, watchNamespace, mountSecret, cluster, webhookCa, ...same } = flags
  const objects = manifests(controllers, {
    ...same,
    config,
    arguments: names,
    leaseName: leaderElectionId,
    watchNamespaces: watchNamespace,
    secretMounts: mountSecret,
    clusters: cluster,
    webhookCa: webhookCa && (await readTextFile(webhookCa)),
  })
  await print(toYaml(objects))
  return true
}
