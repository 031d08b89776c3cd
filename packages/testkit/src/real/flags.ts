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

const WEBHOOK_PLUGINS = ['MutatingAdmissionWebhook', 'ValidatingAdmissionWebhook']

/** Writes the files that kube-apiserver needs, and gives all its flags but the port. */
export function apiServerFlags(sandbox: Sandbox, tokenFile: string, options: ApiServerOptions): Flags {
  const { audit, webhooks = false, admissionPlugins: enabled = [] } = options
  const disabled = ['ServiceAccount', ...(webhooks ? [] : WEBHOOK_PLUGINS)]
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
    'disable-admission-plugins': disabled.filter((name) => !enabled.includes(name)).join(),
    'egress-selector-config-file': sandbox.write('egress.json', egress(sandbox.path('no-egress'), webhooks)),
    ...(audit && {
      'audit-policy-file': sandbox.write('audit-policy.json', AUDIT_POLICY),
      'audit-log-path': sandbox.write('audit.log', ''),
      'audit-log-maxsize': 100_000,
    }),
  }
}

/**
 * Calls to webhooks, aggregated APIs and kubelets all go to a socket that does not exist.
 * Only webhooks that are registered by URL count as the control plane, and may be let through.
 */
const egress = (udsName: string, webhooks: boolean): object => ({
  apiVersion: 'apiserver.k8s.io/v1beta1',
  kind: 'EgressSelectorConfiguration',
  egressSelections: ['cluster', 'controlplane'].map((name) => ({
    name,
    connection:
      webhooks && name === 'controlplane'
        ? { proxyProtocol: 'Direct' }
        : { proxyProtocol: 'HTTPConnect', transport: { uds: { udsName } } },
  })),
})

const WORKLOAD_CONTROLLERS = [
  'namespace',
  'deployment',
  'replicaset',
  'statefulset',
  'job',
  'ttl-after-finished',
  'pvc-protection',
]

/** The controllers to run. The garbage collector is always one, since it shows when they have started. */
export function controllersOf({ garbageCollector, controllers = [], workloads }: ApiServerOptions): string[] {
  const named = [...controllers, ...(workloads ? WORKLOAD_CONTROLLERS : [])]
  return garbageCollector || named.length > 0 ? [...new Set(['garbagecollector', ...named])] : []
}

export const controllerManagerFlags = (kubeconfig: string, controllers: readonly string[]): Flags => ({
  kubeconfig,
  controllers: controllers.join(),
  'secure-port': 0,
  'leader-elect': false,
  'kube-api-qps': 500,
  'kube-api-burst': 1000,
})
