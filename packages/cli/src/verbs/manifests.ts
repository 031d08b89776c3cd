import { manifests } from '@purekube/adapter'
import { toYaml } from '@purekube/adapter/internal/text'
import { loadControllers } from '../controllers/load.js'
import { toMap, type ConfigFlags, type Pairs } from '../flags.js'
import { print } from '../output.js'

export interface ManifestsFlags extends ConfigFlags {
  readonly namespace: string
  readonly image: string
  readonly name?: string
  readonly leaderElectionId?: string
  readonly watchNamespace?: readonly string[]
  readonly env?: Pairs
  readonly envSecret?: string
  readonly mountSecret?: Pairs
  readonly cluster?: Pairs
  readonly forCluster?: string
}

export async function manifestsVerb(names: readonly string[], flags: ManifestsFlags): Promise<boolean> {
  const { controllers, config } = await loadControllers(names, flags)
  const { namespace, image, name, envSecret, forCluster } = flags
  const objects = manifests(controllers, {
    config,
    namespace,
    image,
    name,
    leaseName: flags.leaderElectionId,
    arguments: names,
    watchNamespaces: flags.watchNamespace,
    env: toMap(flags.env),
    envSecret,
    secretMounts: toMap(flags.mountSecret),
    clusters: toMap(flags.cluster),
    forCluster,
  })
  await print(toYaml(objects))
  return true
}
