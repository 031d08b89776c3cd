import * as t from 'io-ts'
import { isatty } from 'node:tty'
import { InputError } from '../../engine/errors.js'
import type { KubeConfigCluster } from './cluster-credentials.js'
import { parseJson } from '../text/messages.js'
import { decodeOrThrow } from './decode.js'
import { bearer, type CredentialProvider, type Credentials, readAuthority } from './credentials.js'
import { runPlugin } from './run-plugin.js'

const Exec = t.intersection([
  t.type({ command: t.string }),
  t.partial({
    apiVersion: t.string,
    args: t.array(t.string),
    env: t.array(t.type({ name: t.string, value: t.string })),
    installHint: t.string,
    interactiveMode: t.string,
    provideClusterInfo: t.boolean,
  }),
])
type Exec = t.TypeOf<typeof Exec>

const ExecCredential = t.type({
  status: t.partial({
    token: t.string,
    clientCertificateData: t.string,
    clientKeyData: t.string,
    expirationTimestamp: t.string,
  }),
})

// So that a token does not expire on its way to the server.
const EXPIRY_MARGIN_MILLISECONDS = 10_000

function execInfo(exec: Exec, cluster: KubeConfigCluster, interactive: boolean): string {
  const authority = readAuthority(cluster)
  const info = {
    server: cluster.server,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify || undefined,
    'certificate-authority-data': authority && Buffer.from(authority).toString('base64'),
    'proxy-url': cluster.proxyUrl,
    config: cluster.execConfig,
  }
  return JSON.stringify({
    apiVersion: exec.apiVersion ?? 'client.authentication.k8s.io/v1',
    kind: 'ExecCredential',
    spec: { interactive, cluster: exec.provideClusterInfo ? info : undefined },
  })
}

/**
 * Runs a kubeconfig's `exec` entry, and keeps its answer until that expires or is rejected. client-node's runner
 * cannot be stopped, sets no KUBERNETES_EXEC_INFO, and keeps a rejected token.
 */
export function execPlugin(
  entry: unknown,
  cluster: KubeConfigCluster,
  timeoutSeconds: number,
): CredentialProvider {
  const exec = decodeOrThrow(Exec, entry, "the kubeconfig's exec entry")
  const interactive = exec.interactiveMode !== 'Never' && isatty(0)
  if (exec.interactiveMode === 'Always' && !interactive)
    throw new InputError(`the credential plugin ${exec.command} needs a terminal, and standard input is none`)
  let kept: { readonly credentials: Credentials; readonly until: number } | undefined

  return async (signal, rejected) => {
    if (!rejected && kept !== undefined && Date.now() < kept.until) return kept.credentials
    kept = undefined
    const added = Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value]))
    const env = { ...process.env, ...added, KUBERNETES_EXEC_INFO: execInfo(exec, cluster, interactive) }
    const output = parseJson(await runPlugin({ ...exec, env, interactive, timeoutSeconds }, signal))
    const what = `the output of the credential plugin ${exec.command}`
    const { status } = decodeOrThrow(ExecCredential, output, what)
    const { token, clientCertificateData: cert, clientKeyData: key, expirationTimestamp: expiry } = status
    if (!token && !cert) throw new Error(`the credential plugin ${exec.command} gave no token or certificate`)
    kept = {
      credentials: { headers: token ? bearer(token) : {}, certificates: cert ? { cert, key } : {} },
      until: expiry ? Date.parse(expiry) - EXPIRY_MARGIN_MILLISECONDS : Infinity,
    }
    return kept.credentials
  }
}
