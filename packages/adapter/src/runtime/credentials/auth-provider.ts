import { isRecord } from '@purekube/core/internal/json'
import type { ClusterCredentials, KubeConfigCluster, KubeConfigUser } from './cluster-credentials.js'
import type { CredentialProvider } from './credentials.js'

interface AppliedOptions {
  readonly headers: Record<string, string>
  readonly cert?: string | Buffer
  readonly key?: string | Buffer
}

/** Asks client-node, for an `auth-provider` and for authenticators that the caller has added. */
export function authProvider(
  kubeConfig: ClusterCredentials,
  cluster: KubeConfigCluster,
  user: KubeConfigUser,
): CredentialProvider {
  // A view that stays on this context if the caller moves on. client-node also builds an agent, which goes
  // unused, and would refuse to do so for plain HTTP.
  const view = Object.create(kubeConfig, {
    getCurrentCluster: { value: (): KubeConfigCluster => ({ server: cluster.server, skipTLSVerify: true }) },
    getCurrentUser: { value: (): KubeConfigUser => user },
  }) as ClusterCredentials

  return async () => {
    const options: AppliedOptions = { headers: {} }
    await Promise.resolve(view.applyToHTTPSOptions?.(options)).catch((error: unknown) => {
      // The parser's own message quotes the output, which may hold a token.
      throw isRecord(error) && error.name === 'SyntaxError'
        ? new Error("the kubeconfig's auth-provider printed no JSON")
        : error
    })
    const { cert, key } = options
    const headers = Object.entries(options.headers)
      .map(([name, value]) => [name.toLowerCase(), value] as const)
      .filter(([name]) => name !== 'impersonate-user')
    if (user.authProvider && headers.length === 0 && !cert)
      throw new Error("the kubeconfig's auth-provider gave no credentials")
    return {
      headers: Object.fromEntries(headers),
      certificates:
        cert && !user.certData && !user.certFile ? { cert: cert.toString(), key: key?.toString() } : {},
    }
  }
}
