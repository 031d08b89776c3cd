import { generateKeyPairSync } from 'node:crypto'
import type { ApiServerOptions } from './api-server.js'
import { AUDIT_POLICY } from './audit-log.js'
import type { Sandbox } from './sandbox.js'

export type Flags = Readonly<Record<string, string | number | boolean>>

// Sockets in the working directory, which etcd wants named like a host and port.
// Unlike ports they cannot clash, and other users of the machine cannot reach them.
export const ETCD_SOCKET = 'localhost:2379'
const ETCD_PEER = 'unix://localhost:2380'

export const ETCD_FLAGS: Flags = {
  'data-dir': 'etcd-data',
  'listen-client-urls': `unix://${ETCD_SOCKET}`,
  'advertise-client-urls': `unix://${ETCD_SOCKET}`,
  'listen-peer-urls': ETCD_PEER,
  'initial-advertise-peer-urls': ETCD_PEER,
  'initial-cluster': `default=${ETCD_PEER}`,
  'unsafe-no-fsync': true,
  // The only member elects itself after one timeout.
  'heartbeat-interval': 20,
  'election-timeout': 100,
}

const DISABLED_PLUGINS = ['ServiceAccount', 'MutatingAdmissionWebhook', 'ValidatingAdmissionWebhook']

/** Writes the files that kube-apiserver needs, and gives all its flags but the port. */
export function apiServerFlags(sandbox: Sandbox, tokenFile: string, options: ApiServerOptions): Flags {
  const { audit, admissionPlugins: enabled = [] } = options
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const key = sandbox.write(
    'service-account.key',
    privateKey.export({ type: 'sec1', format: 'pem' }).toString(),
  )
  return {
    'etcd-servers': `unix://${ETCD_SOCKET}`,
    'cert-dir': sandbox.path('.'),
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'token-auth-file': tokenFile,
    'authorization-mode': 'RBAC',
    'service-account-key-file': key,
    'service-account-signing-key-file': key,
    'service-account-issuer': 'https://kubernetes.default.svc',
    'service-cluster-ip-range': '10.96.0.0/16,fd00:10:96::/112',
    'allow-privileged': true,
    'enable-admission-plugins': enabled.join(),
    'disable-admission-plugins': DISABLED_PLUGINS.filter((name) => !enabled.includes(name)).join(),
    'egress-selector-config-file': sandbox.write('egress.json', noEgress(sandbox.path('no-egress'))),
    ...(audit && {
      'audit-policy-file': sandbox.write('audit-policy.json', AUDIT_POLICY),
      'audit-log-path': sandbox.write('audit.log', ''),
      'audit-log-maxsize': 100_000,
    }),
  }
}

/** Calls to conversion webhooks, aggregated APIs and kubelets all go to a socket that does not exist. */
const noEgress = (udsName: string): object => ({
  apiVersion: 'apiserver.k8s.io/v1beta1',
  kind: 'EgressSelectorConfiguration',
  egressSelections: ['cluster', 'controlplane'].map((name) => ({
    name,
    connection: { proxyProtocol: 'HTTPConnect', transport: { uds: { udsName } } },
  })),
})

export const garbageCollectorFlags = (kubeconfig: string): Flags => ({
  kubeconfig,
  controllers: 'garbagecollector',
  'secure-port': 0,
  'leader-elect': false,
  'kube-api-qps': 500,
  'kube-api-burst': 1000,
})
