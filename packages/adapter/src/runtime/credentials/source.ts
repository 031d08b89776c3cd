import * as t from 'io-ts'
import { InputError } from '../../engine/errors.js'
import type { ClusterCredentials, KubeConfigCluster, KubeConfigUser } from './cluster-credentials.js'
import type { Endpoint } from '../http/endpoint.js'
import { authProvider } from './auth-provider.js'
import { decodeOrThrow } from './decode.js'
import { execPlugin } from './exec-plugin.js'
import { type Material, readMaterial, secureContextOf } from './material.js'

/** Finds credentials. `rejected` says that the server has refused the last ones. */
export type Source = (signal: AbortSignal, rejected: boolean) => Promise<Material>

// client-node's in-cluster configuration names its token file here.
const Provider = t.partial({ name: t.string, config: t.partial({ tokenFile: t.string, exec: t.unknown }) })

// These run a command that blocks the event loop, and kubectl has dropped them.
const RETIRED_PROVIDERS = ['gcp', 'azure']

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/

function userOf(kubeConfig: ClusterCredentials): KubeConfigUser {
  const user = kubeConfig.getCurrentUser() ?? {}
  const { name = '', config } = decodeOrThrow(Provider, user.authProvider, "the kubeconfig's auth-provider")
  const tokenFile = user.tokenFile || config?.tokenFile
  const exec = user.exec ?? config?.exec
  if (
    user.authProvider &&
    !tokenFile &&
    !exec &&
    (RETIRED_PROVIDERS.includes(name) || !kubeConfig.applyToHTTPSOptions)
  )
    throw new InputError(`the kubeconfig's auth-provider "${name}" is not supported: use an exec plugin`)
  return { ...user, tokenFile, exec }
}

function pluginOf(
  kubeConfig: ClusterCredentials,
  cluster: KubeConfigCluster,
  user: KubeConfigUser,
): Source | undefined {
  if (user.token || user.tokenFile || user.username) return undefined
  return user.exec ? execPlugin(user.exec, cluster) : authProvider(kubeConfig, cluster, user)
}

const withDeadline =
  (source: Source, seconds: number): Source =>
  (closed, rejected) =>
    new Promise((resolve, reject) => {
      const controller = new AbortController()
      const abort = (): void => {
        reject(
          new Error(
            closed.aborted
              ? 'closed while waiting for credentials'
              : `the credential plugin gave no answer within ${seconds} s`,
          ),
        )
        controller.abort()
        cleanUp()
      }
      const cleanUp = (): void => {
        clearTimeout(deadline)
        closed.removeEventListener('abort', abort)
      }
      const deadline = setTimeout(abort, seconds * 1000)
      closed.addEventListener('abort', abort)
      void source(controller.signal, rejected).then(resolve, reject).finally(cleanUp)
    })

/** The current user's credentials. What can be checked without running a plugin is checked at once. */
export function credentialSource(
  kubeConfig: ClusterCredentials,
  cluster: KubeConfigCluster,
  { secure, hostname }: Endpoint,
  timeoutSeconds: number,
): Source {
  const user = userOf(kubeConfig)
  const { headers, certificates } = readMaterial(cluster, user)
  secureContextOf(certificates)
  const exposed = !secure && !cluster.skipTLSVerify && !LOOPBACK.test(hostname)
  if (exposed && (headers.authorization || user.exec || user.authProvider))
    throw new InputError(
      `refusing to send credentials to ${hostname} over plain HTTP: use https://, or set insecure-skip-tls-verify`,
    )
  const plugin = exposed ? undefined : pluginOf(kubeConfig, cluster, user)

  return withDeadline(async (signal, rejected) => {
    const own = readMaterial(cluster, user)
    const added = await plugin?.(signal, rejected)
    return {
      headers: { ...own.headers, ...added?.headers },
      certificates: { ...own.certificates, ...added?.certificates },
    }
  }, timeoutSeconds)
}
