import * as t from 'io-ts'
import { execFile } from 'node:child_process'
import { InputError } from '../../engine/errors.js'
import type { KubeConfigCluster } from './cluster-credentials.js'
import { parseJson, quote } from '../text/messages.js'
import { decodeOrThrow } from './decode.js'
import { bearer, type CredentialProvider, type Credentials, readAuthority } from './credentials.js'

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

function execInfo(exec: Exec, cluster: KubeConfigCluster): string {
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
    spec: { interactive: false, cluster: exec.provideClusterInfo ? info : undefined },
  })
}

function runPlugin(exec: Exec, info: string, signal: AbortSignal): Promise<string> {
  const added = Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value]))
  const env = { ...process.env, ...added, KUBERNETES_EXEC_INFO: info }
  return new Promise((resolve, reject) => {
    const child = execFile(exec.command, exec.args, { env, signal }, (error, stdout, stderr) => {
      if (error === null) return resolve(stdout)
      // An abort sends only SIGTERM, which a plugin may ignore.
      child.kill('SIGKILL')
      // The error's own message repeats the arguments, which may be secret.
      const problem =
        error.code === 'ENOENT'
          ? `was not found. ${exec.installHint ?? ''}`
          : `failed (${error.code ?? error.signal}). ${stderr}`
      reject(new Error(`the credential plugin ${exec.command} ${quote(problem)}`))
    })
    child.stdin?.end()
  })
}

/**
 * Runs a kubeconfig's `exec` entry, and keeps its answer until that expires or is rejected. client-node's runner
 * cannot be stopped, sets no KUBERNETES_EXEC_INFO, and keeps a rejected token.
 */
export function execPlugin(entry: unknown, cluster: KubeConfigCluster): CredentialProvider {
  const exec = decodeOrThrow(Exec, entry, "the kubeconfig's exec entry")
  if (exec.interactiveMode === 'Always')
    throw new InputError(`the credential plugin ${exec.command} needs a terminal, which a controller lacks`)
  let kept: { readonly credentials: Credentials; readonly until: number } | undefined

  return async (signal, rejected) => {
    if (!rejected && kept !== undefined && Date.now() < kept.until) return kept.credentials
    kept = undefined
    const output = parseJson(await runPlugin(exec, execInfo(exec, cluster), signal))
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
