import type { OperatorConfig } from '../config/operator-config.js'
import { DEPLOYMENT, OWNED, REQUIRED_SCC } from '../names.js'
import { containers } from './containers.js'
import { podTemplate, trustedCaAnnotation } from './pod.js'
import type { Operand } from './types.js'
import { VOLUMES } from './volumes.js'

const CONTROL_PLANE = 'node-role.kubernetes.io/master'

const labels = { api: 'clusterapi', 'k8s-app': 'controller' }

const tolerations = [
  { key: CONTROL_PLANE, effect: 'NoSchedule' },
  { key: 'CriticalAddonsOnly', operator: 'Exists' },
  ...['not-ready', 'unreachable'].map((state) => ({
    key: `node.kubernetes.io/${state}`,
    operator: 'Exists',
    effect: 'NoExecute',
    tolerationSeconds: 120,
  })),
]

export const deployment = (config: OperatorConfig): Operand => ({
  metadata: {
    name: DEPLOYMENT,
    namespace: config.namespace,
    labels,
    annotations: { [OWNED]: '', [REQUIRED_SCC]: 'restricted-v2', ...trustedCaAnnotation(config) },
  },
  spec: {
    replicas: 1,
    selector: { matchLabels: labels },
    template: podTemplate(config, {
      labels,
      serviceAccount: DEPLOYMENT,
      spec: {
        containers: containers(config),
        volumes: VOLUMES,
        nodeSelector: { [CONTROL_PLANE]: '' },
        tolerations,
      },
    }),
    strategy: { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: '25%', maxSurge: '25%' } },
    revisionHistoryLimit: 10,
    progressDeadlineSeconds: 600,
  },
})
