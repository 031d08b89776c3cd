import { advise, expects, type Signature, vital } from '@purekube/core/internal/model'
import { webhooksOf, type Loop } from '../../engine/loop.js'
import { InputError } from '../../engine/errors.js'
import { checkLabel, checkNamespaces, checkSubdomain } from '../../runtime/options/names.js'
import { checkClusterNames, type ConfigOptions } from '../../runtime/options/common.js'
import { SCOPE_ADVICE, SHARD } from '../../runtime/options/signature.js'

/** Options of {@link manifests}. */
export interface ManifestsOptions extends ConfigOptions {
  /** Where the Deployment and its Lease live. It must exist. */
  readonly namespace: string
  /** An image that has the `purekube` command, and a numeric user other than root. */
  readonly image: string
  /** Names the objects. Default: `purekube` and the controllers' names in order, joined by dashes. */
  readonly name?: string
  /** Names the Lease, for instance as the Go controller that is being replaced does. Default: `name`. */
  readonly leaseName?: string
  /** What to watch, for the entries of `uses` that name no namespaces of their own. Default: all. */
  readonly watchNamespaces?: readonly string[]
  /**
   * A label selector such as `shard=a`, as `run` takes it. The objects and the Lease get a suffix and there are no
   * webhooks, unless it selects objects without labels. Default: one Deployment runs every key.
   */
  readonly shard?: string
  /** How the image starts the command. Default: `['purekube']`. */
  readonly command?: readonly string[]
  /** What follows `run`: names, paths of modules in the image, further flags. Default: the controllers' names. */
  readonly arguments?: readonly string[]
  /** Environment variables to write in the clear. `resolve` sees them ahead of this process's. Default: none. */
  readonly env?: Readonly<Record<string, string>>
  /**
   * A Secret whose keys become environment variables. It must hold every other variable that `resolve` found set,
   * since those values are never copied. Default: the name and `-env`, which may be absent if `resolve` needs none.
   */
  readonly envSecret?: string
  /** Secrets to mount, such as one with a `clouds.yaml`: the directory for each name. Default: none. */
  readonly secretMounts?: Readonly<Record<string, string>>
  /** For each second cluster, the Secret whose key `kubeconfig` reaches it. Default: the main cluster stands in. */
  readonly clusters?: Readonly<Record<string, string>>
  /** One of `clusters`, to get the ServiceAccount and RBAC to apply there. Default: `main`. */
  readonly forCluster?: string
  /** A TLS Secret for the webhooks' Service. It needs `webhookCa`. Default: cert-manager makes one. */
  readonly webhookSecret?: string
  /** The authority that signed the certificate in `webhookSecret`, in PEM. Default: cert-manager injects its own. */
  readonly webhookCa?: string
}

const STRINGS_BY_NAME = vital({
  expected: 'an object of strings',
  is: (value) => expects.object.is(value) && Object.values(value).every(expects.string.is),
})

export const MANIFESTS: Signature<keyof ManifestsOptions> = {
  known: {
    config: vital(expects.object),
    namespace: vital(expects.string),
    image: vital(expects.string),
    name: vital(expects.string),
    leaseName: vital(expects.string),
    watchNamespaces: vital(expects.anything),
    shard: SHARD,
    command: vital(expects.strings),
    arguments: vital(expects.strings),
    env: STRINGS_BY_NAME,
    envSecret: vital(expects.string),
    secretMounts: STRINGS_BY_NAME,
    clusters: STRINGS_BY_NAME,
    forCluster: vital(expects.string),
    webhookSecret: vital(expects.string),
    webhookCa: vital(expects.string),
  },
  refused: {
    namespaces: 'give those to watch as "watchNamespaces"',
    caBundle: 'give the certificate in PEM as "webhookCa"',
    ...advise(['selector', 'labelSelector', 'watchLabelSelector'], 'call it "shard"'),
    args: 'call it "arguments"',
    settings: SCOPE_ADVICE.settings,
    ...advise(['leaderElectionId', 'leaderElectionID'], 'call it "leaseName"'),
  },
}

export function checkManifestsOptions(loops: readonly Loop[], options: ManifestsOptions): void {
  const { image, name, envSecret, secretMounts = {}, clusters = {}, forCluster = 'main' } = options
  if (loops.length === 0) throw new InputError('there is no controller to deploy')
  checkLabel('namespace', options.namespace)
  checkNamespaces(options.watchNamespaces)
  if (name !== undefined) checkLabel('the name', name)
  if (options.leaseName !== undefined) checkSubdomain('the Lease name', options.leaseName)
  if (typeof image !== 'string' || !/^\S+$/.test(image))
    throw new InputError(`the image ${JSON.stringify(image)} is not valid`)
  for (const secret of [
    envSecret,
    options.webhookSecret,
    ...Object.keys(secretMounts),
    ...Object.values(clusters),
  ])
    if (secret !== undefined) checkSubdomain('the Secret name', secret)
  const relative = Object.values(secretMounts).find((directory) => !directory.startsWith('/'))
  if (relative !== undefined)
    throw new InputError(`a Secret needs an absolute directory, not ${JSON.stringify(relative)}`)
  if ('main' in clusters)
    throw new InputError('the main cluster is the one that the Pod runs in, and takes no Secret')
  checkClusterNames(loops, clusters)
  checkWebhooks(loops, options)
  if (forCluster !== 'main' && !Object.hasOwn(clusters, forCluster))
    throw new InputError(`cluster "${forCluster}" has no Secret, so the main cluster stands in for it`)
}

function checkWebhooks(
  loops: readonly Loop[],
  { webhookSecret, webhookCa, clusters = {} }: ManifestsOptions,
): void {
  if ((webhookSecret === undefined) !== (webhookCa === undefined))
    throw new InputError(
      'give both the webhook Secret and the CA that signed it, or neither to use cert-manager',
    )
  const { admissions, conversions } = webhooksOf(loops)
  const kinds = [...admissions.map(({ kind }) => kind), ...conversions.map(({ hub }) => hub)]
  const remote = kinds.find(({ cluster }) => cluster !== undefined && Object.hasOwn(clusters, cluster))
  if (remote)
    throw new InputError(
      `${remote.kind} lives in the cluster ${remote.cluster}, which cannot reach a webhook's Service here`,
    )
}
