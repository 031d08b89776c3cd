// The parts that both workloads share. They spell out the API server's defaults, so that
// a stored spec can be compared with the desired one exactly.
import type { JsonObject } from '../../../index.js'
import type { OperatorConfig } from '../config/operator-config.js'
import { TRUSTED_CA } from '../names.js'

export const LOGGING = ['--logtostderr=true', '--v=3']

export const NODE_NAME = {
  name: 'NODE_NAME',
  valueFrom: { fieldRef: { apiVersion: 'v1', fieldPath: 'spec.nodeName' } },
}

/** The items if the condition holds, and otherwise none. Spread it into a list. */
export const when = <T>(condition: boolean | undefined, ...items: T[]): T[] => (condition ? items : [])

export const proxyEnv = ({ proxy }: OperatorConfig): JsonObject[] =>
  [
    { name: 'HTTP_PROXY', value: proxy.httpProxy },
    { name: 'HTTPS_PROXY', value: proxy.httpsProxy },
    { name: 'NO_PROXY', value: proxy.noProxy },
  ].filter(({ value }) => value !== '')

/** On a pod template, it makes a new bundle restart the pods. */
export const trustedCaAnnotation = ({ namespace, trustedCaHash }: OperatorConfig): Record<string, string> =>
  trustedCaHash === null
    ? {}
    : { [`operator.openshift.io/dep-${namespace}.${TRUSTED_CA}.configmap`]: trustedCaHash }

export const readOnlyMount = (name: string, mountPath: string): JsonObject => ({
  name,
  mountPath,
  readOnly: true,
})

function defaultPullPolicy(image: string): string {
  const [reference = '', digest] = image.split('@')
  const tag = /:([^/:]*)$/.exec(reference)?.[1]
  return tag === 'latest' || (!tag && !digest) ? 'Always' : 'IfNotPresent'
}

interface Container extends JsonObject {
  readonly name: string
  readonly image: string
  readonly env?: readonly JsonObject[]
}

export const container = ({ env = [], ...fields }: Container): JsonObject => ({
  ...fields,
  ...(env.length > 0 ? { env } : {}),
  resources: { requests: { cpu: '10m', memory: '20Mi' } },
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'FallbackToLogsOnError',
  imagePullPolicy: defaultPullPolicy(fields.image),
})

interface Pod {
  readonly labels: JsonObject
  readonly annotations?: JsonObject
  readonly serviceAccount: string
  readonly spec: JsonObject
}

export const podTemplate = (config: OperatorConfig, pod: Pod): JsonObject => ({
  metadata: {
    labels: pod.labels,
    annotations: {
      'target.workload.openshift.io/management': '{"effect": "PreferredDuringScheduling"}',
      ...pod.annotations,
      ...trustedCaAnnotation(config),
    },
  },
  spec: {
    ...pod.spec,
    serviceAccountName: pod.serviceAccount,
    serviceAccount: pod.serviceAccount,
    priorityClassName: 'system-node-critical',
    restartPolicy: 'Always',
    terminationGracePeriodSeconds: 30,
    dnsPolicy: 'ClusterFirst',
    securityContext: {},
    schedulerName: 'default-scheduler',
  },
})
