import type { JsonObject, Manifest } from '@purekube/core'
import { webhooksOf } from '../../engine/loop.js'
import { controllerNames, digest } from '../../runtime/options/names.js'
import { DEFAULT_DRAIN_SECONDS } from '../../runtime/options/run-options.js'
import { WEBHOOK_PORT } from '../../runtime/webhooks/options.js'
import type { Identity } from './rbac.js'
import { CONFIG_PATH, WORKING_DIRECTORY, type Settings } from './settings.js'

const PORTS = { metrics: 8080, probes: 8081 }

/** For releasing the lease and flushing, after the drain. */
const EXIT_SECONDS = 15

const CERTIFICATE_DIRECTORY = '/var/run/purekube-webhook'

/** A Pod that is told to stop stays among the Service's endpoints for a moment, and must answer meanwhile. */
const LINGER_SECONDS = 5

const clusterDirectory = (cluster: string): string => `/var/run/purekube/${cluster}`

/** The kubelet expands `$(NAME)` in arguments and variables. */
const literally = (text: string): string => text.replaceAll('$', '$$$$')

function argumentsFor(name: string, namespace: string, { loops, options }: Settings): string[] {
  const { watchNamespaces = [], clusters = {}, leaseName = name, shard } = options
  return [
    'run',
    ...(options.arguments ?? controllerNames(loops)),
    ...['--config', CONFIG_PATH],
    ...watchNamespaces.flatMap((watched) => ['--namespace', watched]),
    ...(shard ? ['--shard', shard] : []),
    ...Object.keys(clusters).flatMap((one) => ['--cluster', `${one}=${clusterDirectory(one)}/kubeconfig`]),
    ...['--leader-elect', '--leader-election-id', leaseName, '--leader-election-namespace', namespace],
    ...['--health-probe-bind-address', `:${PORTS.probes}`],
    ...['--metrics-bind-address', `:${PORTS.metrics}`],
  ].map(literally)
}

/** A variable that `resolve` needs is required by its key, so the Pod does not start without it. */
function environment(secret: string, { loops, variables, options }: Settings): JsonObject {
  const env = [
    ...Object.entries(options.env ?? {}).map(([name, value]) => ({ name, value: literally(value) })),
    ...variables.map((name) => ({ name, valueFrom: { secretKeyRef: { name: secret, key: name } } })),
  ]
  const optional = options.envSecret === undefined
  const usesExternalSystem = loops.some(({ uses }) => uses.some((use) => use.type === 'system'))
  return {
    ...(env.length > 0 && { env }),
    ...((usesExternalSystem || !optional) && { envFrom: [{ secretRef: { name: secret, optional } }] }),
  }
}

function storage(
  { name }: Identity,
  { files, options }: Settings,
  webhookSecret: string | undefined,
): Record<'volumes' | 'mounts', JsonObject[]> {
  const secrets = [
    ...Object.entries(options.secretMounts ?? {}),
    ...Object.entries(options.clusters ?? {}).map(([cluster, secret]) => [secret, clusterDirectory(cluster)]),
    ...(webhookSecret === undefined ? [] : [[webhookSecret, CERTIFICATE_DIRECTORY]]),
  ]
  return {
    volumes: [
      { name: 'config', configMap: { name } },
      ...secrets.map(([secretName], i) => ({ name: `secret-${i + 1}`, secret: { secretName } })),
    ],
    mounts: [
      ...files.map(({ key, path }) => ({ name: 'config', mountPath: path, subPath: key, readOnly: true })),
      ...secrets.map(([, mountPath], i) => ({ name: `secret-${i + 1}`, mountPath, readOnly: true })),
    ],
  }
}

const probe = (path: string, initialDelaySeconds: number, periodSeconds: number): JsonObject => ({
  httpGet: { path, port: 'probes' },
  initialDelaySeconds,
  periodSeconds,
  timeoutSeconds: 5,
})

/**
 * Two replicas that meet the `restricted` Pod Security level. Given a Secret, they serve webhooks with it.
 * `baseName` is the name that all shards share.
 */
export function deployment(
  identity: Identity,
  baseName: string,
  settings: Settings,
  webhookSecret?: string,
): Manifest {
  const { name, labels } = identity
  const { image, command = ['purekube'], envSecret = `${baseName}-env` } = settings.options
  const { volumes, mounts } = storage(identity, settings, webhookSecret)
  const { admissions, conversions } = webhooksOf(settings.loops)
  const serves = webhookSecret !== undefined
  const ports = { ...PORTS, ...(serves && { webhooks: WEBHOOK_PORT }) }
  const container = {
    name: 'controller',
    image,
    command: command.map(literally),
    args: [
      ...argumentsFor(baseName, identity.namespace, settings),
      ...(serves ? ['--webhook-cert-path', CERTIFICATE_DIRECTORY] : []),
      ...(!serves && admissions.length + conversions.length > 0 ? ['--webhook-port', '-1'] : []),
    ],
    workingDir: WORKING_DIRECTORY,
    ...environment(envSecret, settings),
    ports: Object.entries(ports).map(([name, containerPort]) => ({ name, containerPort })),
    livenessProbe: probe('/healthz', 15, 20),
    readinessProbe: probe('/readyz', 5, 10),
    ...(serves && { lifecycle: { preStop: { sleep: { seconds: LINGER_SECONDS } } } }),
    resources: { requests: { cpu: '50m', memory: '192Mi' }, limits: { memory: '512Mi' } },
    securityContext: {
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ['ALL'] },
    },
    terminationMessagePolicy: 'FallbackToLogsOnError',
    volumeMounts: mounts,
  }
  const selector = { matchLabels: labels }
  const pod = {
    serviceAccountName: name,
    enableServiceLinks: false,
    terminationGracePeriodSeconds: (serves ? LINGER_SECONDS : 0) + DEFAULT_DRAIN_SECONDS + EXIT_SECONDS,
    securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
    topologySpreadConstraints: [
      {
        maxSkew: 1,
        topologyKey: 'kubernetes.io/hostname',
        whenUnsatisfiable: 'ScheduleAnyway',
        labelSelector: selector,
      },
    ],
    containers: [container],
    volumes,
  }
  const needs = `Needs the Secret ${envSecret}, with the keys ${settings.variables.join(', ')}.`
  // Settings are read once, so a change to them must replace the Pods.
  const annotations = { 'checksum/config': digest(JSON.stringify(settings.files)) }
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: {
      ...identity,
      ...(settings.variables.length > 0 && { annotations: { 'kubernetes.io/description': needs } }),
    },
    spec: { replicas: 2, selector, template: { metadata: { labels, annotations }, spec: pod } },
  }
}
