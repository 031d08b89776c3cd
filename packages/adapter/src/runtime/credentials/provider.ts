import * as t from 'io-ts'
import pTimeout from 'p-timeout'
import { InputError } from '../../engine/errors.js'
import type { ClusterCredentials, KubeConfigCluster, KubeConfigUser } from './cluster-credentials.js'
import { authProvider } from './auth-provider.js'
import { decodeOrThrow } from './decode.js'
import { execPlugin } from './exec-plugin.js'
import { type CredentialProvider, secureContextOf, staticCredentials } from './credentials.js'

// client-node's in-cluster configuration names its token file here.
const AuthProvider = t.partial({
  name: t.string,
  config: t.partial({ tokenFile: t.string, exec: t.unknown }),
})

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/

function userOf(kubeConfig: ClusterCredentials): KubeConfigUser {
  const user = kubeConfig.getCurrentUser() ?? {}
  const { name = '', config } = decodeOrThrow(
    AuthProvider,
    user.authProvider,
    "the kubeconfig's auth-provider",
  )
  const tokenFile = user.tokenFile || config?.tokenFile
  const exec = user.exec ?? config?.exec
  if (user.authProvider && !tokenFile && !exec && !kubeConfig.applyToHTTPSOptions)
    throw new InputError(`the kubeconfig's auth-provider "${name}" is not supported: use an exec plugin`)
  return { ...user, tokenFile, exec }
}

const withDeadline =
  (provider: CredentialProvider, seconds: number): CredentialProvider =>
  (signal, rejected) => {
    const finished = new AbortController()
    const message = `the credential plugin gave no answer within ${seconds} s`
    const options = { milliseconds: seconds * 1000, message, signal }
    return pTimeout(provider(finished.signal, rejected), options).finally(() => finished.abort())
  }

/** The current user's credentials. What can be checked without running a plugin is checked at once. */
export function credentialProvider(
  kubeConfig: ClusterCredentials,
  cluster: KubeConfigCluster,
  { protocol, hostname }: URL,
  timeoutSeconds: number,
): CredentialProvider {
  const user = userOf(kubeConfig)
  const { headers, certificates } = staticCredentials(cluster, user)
  secureContextOf(certificates)
  const exposed = protocol === 'http:' && !cluster.skipTLSVerify && !LOOPBACK.test(hostname)
  if (exposed && (headers.authorization || user.exec || user.authProvider))
    throw new InputError(
      `refusing to send credentials to ${hostname} over plain HTTP: use https://, or set insecure-skip-tls-verify`,
    )
  if (exposed || headers.authorization) return () => Promise.resolve(staticCredentials(cluster, user))
  const plugin = user.exec
    ? execPlugin(user.exec, cluster, timeoutSeconds)
    : withDeadline(authProvider(kubeConfig, cluster, user), timeoutSeconds)

  return async (signal, rejected) => {
    const own = staticCredentials(cluster, user)
    const added = await plugin(signal, rejected)
    return {
      headers: { ...own.headers, ...added.headers },
      certificates: { ...own.certificates, ...added.certificates },
    }
  }
}
