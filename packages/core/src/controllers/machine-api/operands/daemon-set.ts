import type { JsonObject } from '../../../index.js'
import type { OperatorConfig } from '../config/operator-config.js'
import { DAEMON_SET, OWNED, REQUIRED_SCC } from '../names.js'
import { container, LOGGING, NODE_NAME, podTemplate, proxyEnv, readOnlyMount } from './pod.js'
import type { Operand } from './types.js'

const KUBELET = '/var/lib/kubelet'
/** The handler acts as its node, with the kubelet's own credentials. */
const CREDENTIALS = ['kubeconfig', 'pki']

const labels = { api: 'clusterapi', 'k8s-app': 'termination-handler' }

const terminationHandler = (config: OperatorConfig): JsonObject =>
  container({
    name: 'termination-handler',
    image: config.images.provider,
    command: ['/termination-handler'],
    args: [
      ...LOGGING,
      '--node-name=$(NODE_NAME)',
      `--namespace=${config.namespace}`,
      '--poll-interval-seconds=5',
    ],
    env: [...proxyEnv(config), { name: 'KUBECONFIG', value: `${KUBELET}/kubeconfig` }, NODE_NAME],
    volumeMounts: CREDENTIALS.map((name) => readOnlyMount(name, `${KUBELET}/${name}`)),
  })

export const daemonSet = (config: OperatorConfig): Operand => ({
  metadata: { name: DAEMON_SET, namespace: config.namespace, labels, annotations: { [OWNED]: '' } },
  spec: {
    selector: { matchLabels: labels },
    template: podTemplate(config, {
      labels,
      annotations: { [REQUIRED_SCC]: DAEMON_SET },
      serviceAccount: DAEMON_SET,
      spec: {
        containers: [terminationHandler(config)],
        volumes: CREDENTIALS.map((name) => ({ name, hostPath: { path: `${KUBELET}/${name}`, type: '' } })),
        nodeSelector: { 'kubernetes.io/os': 'linux', 'machine.openshift.io/interruptible-instance': '' },
        tolerations: [{ operator: 'Exists', effect: 'NoSchedule' }],
        automountServiceAccountToken: false,
        hostNetwork: true,
      },
    }),
    updateStrategy: { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: '10%', maxSurge: 0 } },
    revisionHistoryLimit: 10,
  },
})
