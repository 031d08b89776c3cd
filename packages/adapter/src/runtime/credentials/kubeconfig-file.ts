import { struct, withDefault } from '@purekube/core'
import * as t from 'io-ts'
import { load, YAMLException } from 'js-yaml'
import { dirname, resolve, sep } from 'node:path'
import { readTextFile } from '../text/read.js'
import { InputError } from '../../engine/errors.js'
import type { KubeConfigCluster, KubeConfigUser } from './cluster-credentials.js'
import { decodeOrThrow } from './decode.js'

const Cluster = t.partial({
  server: t.string,
  'certificate-authority': t.string,
  'certificate-authority-data': t.string,
  'insecure-skip-tls-verify': t.boolean,
  'tls-server-name': t.string,
  'proxy-url': t.string,
  extensions: t.array(t.partial({ name: t.string, extension: t.unknown })),
})

const User = t.partial({
  token: t.string,
  tokenFile: t.string,
  username: t.string,
  password: t.string,
  'client-certificate': t.string,
  'client-certificate-data': t.string,
  'client-key': t.string,
  'client-key-data': t.string,
  exec: t.UnknownRecord,
  'auth-provider': t.UnknownRecord,
  as: t.string,
  'as-uid': t.string,
  'as-groups': t.array(t.string),
  'as-user-extra': t.record(t.string, t.array(t.string)),
})

const Context = t.partial({ cluster: t.string, user: t.string, namespace: t.string })

const Document = t.partial({
  'current-context': t.string,
  clusters: t.array(struct({ name: t.string, cluster: withDefault(Cluster, {}) })),
  users: t.array(struct({ name: t.string, user: withDefault(User, {}) })),
  contexts: t.array(struct({ name: t.string, context: withDefault(Context, {}) })),
})

/** One file, with its paths made absolute. */
export interface KubeConfigFile {
  readonly currentContext: string | undefined
  readonly clusters: readonly (KubeConfigCluster & { readonly name: string })[]
  readonly users: readonly (KubeConfigUser & { readonly name: string })[]
  readonly contexts: readonly (t.TypeOf<typeof Context> & { readonly name: string })[]
}

type Locate = (path: string | undefined) => string | undefined

const toCluster = (cluster: t.TypeOf<typeof Cluster>, locate: Locate): KubeConfigCluster => ({
  server: cluster.server ?? '',
  caFile: locate(cluster['certificate-authority']),
  caData: cluster['certificate-authority-data'],
  skipTLSVerify: cluster['insecure-skip-tls-verify'],
  tlsServerName: cluster['tls-server-name'],
  proxyUrl: cluster['proxy-url'],
  execConfig: cluster.extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
})

const isPath = (command: unknown): command is string =>
  typeof command === 'string' && (command.includes('/') || command.includes(sep))

const toUser = (user: t.TypeOf<typeof User>, locate: Locate): KubeConfigUser => ({
  token: user.token,
  tokenFile: locate(user.tokenFile),
  username: user.username,
  password: user.password,
  certFile: locate(user['client-certificate']),
  certData: user['client-certificate-data'],
  keyFile: locate(user['client-key']),
  keyData: user['client-key-data'],
  exec: isPath(user.exec?.command) ? { ...user.exec, command: locate(user.exec.command) } : user.exec,
  authProvider: user['auth-provider'],
  impersonateUser: user.as,
  impersonateUid: user['as-uid'],
  impersonateGroups: user['as-groups'],
  impersonateExtra: user['as-user-extra'],
})

function parseYaml(file: string, text: string): unknown {
  try {
    // Go writes `null` for what is absent.
    return JSON.parse(JSON.stringify(load(text) ?? {}), (_name, member: unknown) => member ?? undefined)
  } catch (error) {
    if (!(error instanceof YAMLException)) throw new InputError(`the kubeconfig ${file} is not plain data`)
    // The parser's message quotes the lines around the fault, secrets included.
    const place = error.mark ? ` (line ${error.mark.line + 1})` : ''
    throw new InputError(`the kubeconfig ${file} is not valid YAML${place}`)
  }
}

/** client-node's own reader drops `tokenFile` and `as-groups`, and its errors quote the file. */
export async function readKubeConfigFile(file: string): Promise<KubeConfigFile> {
  const parsed = parseYaml(file, await readTextFile(file))
  const document = decodeOrThrow(Document, parsed, `the kubeconfig ${file}`)
  const { clusters = [], users = [], contexts = [] } = document
  const locate: Locate = (path) => (path ? resolve(dirname(file), path) : undefined)
  return {
    currentContext: document['current-context'],
    clusters: clusters.map(({ name, cluster }) => ({ ...toCluster(cluster, locate), name })),
    users: users.map(({ name, user }) => ({ ...toUser(user, locate), name })),
    contexts: contexts.map(({ name, context }) => ({ ...context, name })),
  }
}
