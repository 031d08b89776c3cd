import { isRecord } from '@purekube/core/internal/json'
import { advise, expects, type Signature, vital } from '@purekube/core/internal/model'
import { existsSync } from 'node:fs'
import { isIPv6 } from 'node:net'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { InputError } from '../../engine/errors.js'
import { vetOptions } from '../options/signature.js'
import type { ClusterCredentials, KubeConfigCluster, KubeConfigUser } from './cluster-credentials.js'
import { readText } from './credentials.js'
import { readKubeConfigFile } from './kubeconfig-file.js'

/** Where `loadKubeConfig` looks. */
export interface LoadKubeConfigOptions {
  /** The one file to read. Default: search for credentials. */
  readonly file?: string
  /** The context to use. Naming one rules out the Pod's service account. Default: the current context. */
  readonly context?: string
  /** The environment variables. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>
  /** The directory that holds `.kube`. Default: the user's home. */
  readonly home?: string
  /** Where a Pod's token is mounted. Default: `/var/run/secrets/kubernetes.io/serviceaccount`. */
  readonly serviceAccountDirectory?: string
}

// A neglected option would lead to whichever cluster is the default, so every one is vital.
const LOAD: Signature<keyof LoadKubeConfigOptions> = {
  known: {
    file: vital(expects.string),
    context: vital(expects.string),
    env: vital(expects.object),
    home: vital(expects.string),
    serviceAccountDirectory: vital(expects.string),
  },
  refused: {
    ...advise(
      ['path', 'filename', 'filePath', 'kubeconfig', 'kubeConfig', 'config'],
      'give the path as "file"',
    ),
    ...advise(['currentContext', 'contextName', 'cluster', 'user', 'server'], 'name a "context"'),
  },
}

const credentials = (
  context: string,
  namespace: string | undefined,
  cluster: KubeConfigCluster,
  user: KubeConfigUser | null,
): ClusterCredentials => ({
  getCurrentContext: () => context,
  getContextObject: (name) => (name === context ? { namespace } : null),
  getCurrentCluster: () => cluster,
  getCurrentUser: () => user,
})

/** What client-node implements. Importing it takes half a second and 70 MiB, so only these pay for it. */
const AUTH_PROVIDERS: readonly unknown[] = ['oidc', 'gcp', 'azure']

async function withAuthProvider(
  found: ClusterCredentials,
  authProvider: unknown,
): Promise<ClusterCredentials> {
  const { KubeConfig } = await import('@kubernetes/client-node')
  const config = new KubeConfig()
  const cluster = { name: 'cluster', server: found.getCurrentCluster()?.server ?? '', skipTLSVerify: true }
  config.loadFromClusterAndUser(cluster, { name: 'user', authProvider })
  return { ...found, applyToHTTPSOptions: (options) => config.applyToHTTPSOptions(options) }
}

/** As with kubectl, the first file that defines a name, or the current context, wins. */
async function fromFiles(paths: readonly string[], wanted: string | undefined): Promise<ClusterCredentials> {
  const files = await Promise.all(paths.map(readKubeConfigFile))
  const where = `the kubeconfig ${paths.join(delimiter)}`
  const find = <T extends { readonly name: string }>(what: string, entries: readonly T[], name = ''): T => {
    const found = entries.find((entry) => entry.name === name)
    if (found === undefined) throw new InputError(`${where} has no ${what} ${JSON.stringify(name)}`)
    return found
  }
  const name = wanted ?? files.find((file) => file.currentContext)?.currentContext
  if (name === undefined) throw new InputError(`${where} has no current-context, and no context was named`)
  const contexts = files.flatMap((file) => file.contexts)
  const clusters = files.flatMap((file) => file.clusters)
  const users = files.flatMap((file) => file.users)
  const context = find('context', contexts, name)
  const cluster = find('cluster', clusters, context.cluster)
  if (cluster.server === '') throw new InputError(`${where} has no server for cluster "${cluster.name}"`)
  const user = context.user ? find('user', users, context.user) : null

  const found = credentials(name, context.namespace, cluster, user)
  const provider = user?.authProvider
  return isRecord(provider) && AUTH_PROVIDERS.includes(provider.name)
    ? withAuthProvider(found, provider)
    : found
}

function fromServiceAccount(directory: string, host: string, port: string): ClusterCredentials {
  const namespaceFile = join(directory, 'namespace')
  return credentials(
    'in-cluster',
    existsSync(namespaceFile) ? readText('the namespace file', namespaceFile).trim() : undefined,
    { server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`, caFile: join(directory, 'ca.crt') },
    { tokenFile: join(directory, 'token') },
  )
}

/**
 * Finds credentials where controller-runtime does, in this order: `file`, the files in `KUBECONFIG` (merged as by
 * kubectl), the Pod's service account, `~/.kube/config`. It never guesses a server.
 *
 * @throws InputError if there are none, a file cannot be read or understood, or the context is unknown.
 */
export async function loadKubeConfig(options: LoadKubeConfigOptions = {}): Promise<ClusterCredentials> {
  vetOptions('loadKubeConfig', options, LOAD)
  const { file, context, env = process.env } = options
  if (file !== undefined) return fromFiles([file], context)

  const listed = (env.KUBECONFIG ?? '').split(delimiter).filter((path) => path !== '')
  if (listed.length > 0) {
    const present = listed.filter((path) => existsSync(path))
    if (present.length === 0) throw new InputError(`no file in KUBECONFIG exists: ${listed.join(', ')}`)
    return fromFiles(present, context)
  }

  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env
  const { serviceAccountDirectory = '/var/run/secrets/kubernetes.io/serviceaccount' } = options
  const mounted = host && port && existsSync(join(serviceAccountDirectory, 'token'))
  if (mounted && context === undefined) return fromServiceAccount(serviceAccountDirectory, host, port)

  const fallback = join(options.home ?? homedir(), '.kube', 'config')
  if (existsSync(fallback)) return fromFiles([fallback], context)
  const pod = mounted
    ? `a service account has no context "${context}"`
    : host
      ? 'this Pod has no service account token'
      : 'this process is not in a cluster'
  throw new InputError(
    `no kubeconfig: none was given, KUBECONFIG is not set, ${fallback} does not exist, and ${pod}`,
  )
}
