import type { JsonObject } from '../../../index.js'
import type { OperatorConfig } from '../config/operator-config.js'
import { traitsOf } from '../config/platforms.js'
import { container, LOGGING, NODE_NAME, proxyEnv, readOnlyMount, when } from './pod.js'

const WEBHOOK_CERTIFICATES = '/etc/machine-api-operator/tls'
const PPROF_PORT = 6061

const baseArgs = ({ namespace }: OperatorConfig): string[] => [
  ...LOGGING,
  '--leader-elect=true',
  '--leader-elect-lease-duration=120s',
  `--namespace=${namespace}`,
]

function gateArgs({ featureGates }: OperatorConfig): string[] {
  const gates = Object.entries(featureGates).map(([name, on]) => `${name}=${on}`)
  return when(gates.length > 0, `--feature-gates=${gates.join()}`)
}

const tlsArgs = ({ tls }: OperatorConfig): string[] => [
  ...when(tls.ciphers.length > 0, `--tls-cipher-suites=${tls.ciphers.join()}`),
  `--tls-min-version=${tls.minVersion}`,
]

const port = (name: string, containerPort: number): JsonObject => ({ name, containerPort, protocol: 'TCP' })

const probe = (path: string, timeoutSeconds = 1, failureThreshold = 3): JsonObject => ({
  httpGet: { path, port: 'healthz', scheme: 'HTTP' },
  timeoutSeconds,
  periodSeconds: 10,
  successThreshold: 1,
  failureThreshold,
})

// OpenShift's own pods have these paths swapped. Correcting them would restart the pods at a takeover.
const CROSSED_PROBES = { livenessProbe: probe('/readyz'), readinessProbe: probe('/healthz') }

const machineSetController = (config: OperatorConfig): JsonObject =>
  container({
    name: 'machineset-controller',
    image: config.images.operator,
    command: ['/machineset-controller'],
    args: [...baseArgs(config), ...gateArgs(config), ...tlsArgs(config)],
    env: proxyEnv(config),
    ports: [port('webhook-server', 8443), port('healthz', 9441)],
    volumeMounts: [readOnlyMount('machineset-webhook-cert', WEBHOOK_CERTIFICATES)],
    livenessProbe: probe('/healthz', 5),
    readinessProbe: probe('/readyz', 5),
    startupProbe: probe('/readyz', 10, 30),
  })

const machineController = (config: OperatorConfig): JsonObject =>
  container({
    name: 'machine-controller',
    image: config.images.provider,
    command: ['/machine-controller-manager'],
    args: [
      ...baseArgs(config),
      ...gateArgs(config),
      ...when(config.pprof, '--enable-pprof', `--pprof-bind-address=127.0.0.1:${PPROF_PORT}`),
      ...when(traitsOf(config.platform).concurrent, '--max-concurrent-reconciles=10'),
      ...when(traitsOf(config.platform).metal3, ...tlsArgs(config)),
    ],
    env: [...proxyEnv(config), NODE_NAME, { name: 'RELEASE_VERSION', value: config.releaseVersion }],
    ports: [port('machine-webhook', 8440), port('healthz', 9440)],
    volumeMounts: [
      readOnlyMount('trusted-ca', '/etc/pki/ca-trust/extracted/pem'),
      readOnlyMount('bound-sa-token', '/var/run/secrets/openshift/serviceaccount'),
      readOnlyMount('machine-webhook-cert', WEBHOOK_CERTIFICATES),
    ],
    ...CROSSED_PROBES,
  })

const nodeLinkController = (config: OperatorConfig): JsonObject =>
  container({
    name: 'nodelink-controller',
    image: config.images.operator,
    command: ['/nodelink-controller'],
    args: baseArgs(config),
    env: proxyEnv(config),
  })

const healthCheckController = (config: OperatorConfig): JsonObject =>
  container({
    name: 'machine-healthcheck-controller',
    image: config.images.operator,
    command: ['/machine-healthcheck'],
    args: baseArgs(config),
    env: proxyEnv(config),
    ports: [port('healthz', 9442)],
    ...CROSSED_PROBES,
  })

/** Serves a port of the pod's loopback to authorised clients, over TLS. */
const rbacProxy = (config: OperatorConfig, name: string, exposed: number, upstream: number): JsonObject =>
  container({
    name: `kube-rbac-proxy-${name}`,
    image: config.images.kubeRBACProxy,
    args: [
      `--secure-listen-address=0.0.0.0:${exposed}`,
      `--upstream=http://localhost:${upstream}`,
      '--config-file=/etc/kube-rbac-proxy/config-file.yaml',
      '--tls-cert-file=/etc/tls/private/tls.crt',
      '--tls-private-key-file=/etc/tls/private/tls.key',
      ...tlsArgs(config),
      ...LOGGING,
    ],
    ports: [port(name, exposed)],
    volumeMounts: [
      { name: 'config', mountPath: '/etc/kube-rbac-proxy' },
      { name: 'machine-api-controllers-tls', mountPath: '/etc/tls/private' },
    ],
  })

/** The Deployment's containers. */
export const containers = (config: OperatorConfig): JsonObject[] => [
  machineSetController(config),
  machineController(config),
  nodeLinkController(config),
  ...when(config.machineHealthChecks, healthCheckController(config)),
  rbacProxy(config, 'machineset-mtrc', 8442, 8082),
  rbacProxy(config, 'machine-mtrc', 8441, 8081),
  ...when(config.machineHealthChecks, rbacProxy(config, 'mhc-mtrc', 8444, 8083)),
  ...when(config.pprof, rbacProxy(config, 'machine-pprof', 6060, PPROF_PORT)),
]
