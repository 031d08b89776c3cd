import type * as core from '@purekube/core/kinds/core'
import * as fc from 'fast-check'
import { arbitraryConditions, arbitrarySelector, word } from './kubernetes.js'

// The server checks far more of these types than their schemas say, so their values are made by hand.

function some<T extends object>(
  fields: { readonly [K in keyof T]: fc.Arbitrary<T[K]> },
  ...requiredKeys: (keyof T)[]
): fc.Arbitrary<T> {
  return fc.record(fields, { requiredKeys, noNullPrototype: true }) as fc.Arbitrary<T>
}

const oneOf = <T>(...values: T[]): fc.Arbitrary<T> => fc.constantFrom(...values)

const named = <T extends { readonly name?: string }>(
  item: fc.Arbitrary<T>,
  minLength = 0,
): fc.Arbitrary<T[]> => fc.uniqueArray(item, { selector: ({ name }) => name, minLength, maxLength: 2 })

// Some are spelt as the server would not, and no request is above a limit.
const resources = some<core.ResourceRequirements>({
  requests: some({ cpu: oneOf('100m', '0.5'), memory: oneOf('64Mi', '0.5Gi') }),
  limits: some({ cpu: oneOf<string | number>('500m', '1000m', 2), memory: oneOf('512Mi', '1024Mi') }),
})
const size = oneOf('1Gi', '1024Mi', '2Gi', '500M')
const storage = some<core.VolumeResourceRequirements>(
  { requests: some({ storage: size }, 'storage') },
  'requests',
)

const reference = some<core.LocalObjectReference>({ name: word }, 'name')
const keySelector = some<core.SecretKeySelector>({ name: word, key: word }, 'name', 'key')
const variable = fc.oneof(
  some<core.EnvVar>({ name: oneOf('A', 'B'), value: word }, 'name'),
  some<core.EnvVar>(
    { name: oneOf('B', 'C'), valueFrom: some({ secretKeyRef: keySelector }, 'secretKeyRef') },
    'name',
    'valueFrom',
  ),
)
const variables = oneOf<core.EnvFromSource>({ configMapRef: { name: 'a' } }, { secretRef: { name: 'b' } })
const port = some<core.ContainerPort>(
  { containerPort: oneOf(80, 8080, 65535), protocol: oneOf('TCP', 'UDP') },
  'containerPort',
)
const probe = oneOf<core.Probe>(
  { tcpSocket: { port: 80 } },
  { httpGet: { path: '/', port: 8080 }, periodSeconds: 5 },
  { exec: { command: ['a'] } },
)
const security = some<core.SecurityContext>({
  runAsUser: oneOf(0, 1000),
  readOnlyRootFilesystem: fc.boolean(),
})
const container = some<core.Container>(
  {
    name: word,
    image: oneOf('a:1', 'a:2', 'example.com/b'),
    args: fc.array(word, { maxLength: 2 }),
    env: named(variable),
    ports: fc.array(port, { maxLength: 1 }),
    resources,
    readinessProbe: probe,
    securityContext: security,
  },
  'name',
  'image',
)

const labels = fc.dictionary(oneOf('tier', 'example.com/role'), word, { noNullPrototype: true })
const toleration = oneOf<core.Toleration>(
  { operator: 'Exists' },
  { key: 'a', value: 'b', effect: 'NoSchedule' },
  { key: 'b', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 30 },
)
const topologyKey = oneOf('kubernetes.io/hostname', 'topology.kubernetes.io/zone')
const labelSelector = arbitrarySelector()
const term = some<core.PodAffinityTerm>({ topologyKey, labelSelector }, 'topologyKey', 'labelSelector')
const terms = some({ requiredDuringSchedulingIgnoredDuringExecution: fc.array(term, { maxLength: 1 }) })
const nodeAffinity = oneOf<core.NodeAffinity>(
  {},
  {
    requiredDuringSchedulingIgnoredDuringExecution: {
      nodeSelectorTerms: [{ matchExpressions: [{ key: 'tier', operator: 'In', values: ['a'] }] }],
    },
  },
)
const affinity = some<core.Affinity>({ nodeAffinity, podAntiAffinity: terms })
const spread = some<core.TopologySpreadConstraint>(
  { maxSkew: oneOf(1, 2), topologyKey, whenUnsatisfiable: oneOf('DoNotSchedule', 'ScheduleAnyway') },
  'maxSkew',
  'topologyKey',
  'whenUnsatisfiable',
)
const volume = oneOf<core.Volume>(
  { name: 'a', emptyDir: {} },
  { name: 'b', configMap: { name: 'a' } },
  { name: 'c', secret: { secretName: 'a' } },
)
const podSecurity = some<core.PodSecurityContext>({ runAsNonRoot: fc.boolean(), fsGroup: oneOf(0, 1000) })
const pod = some<core.PodSpec>(
  {
    containers: named(container, 1),
    volumes: named(volume),
    nodeSelector: labels,
    tolerations: fc.array(toleration, { maxLength: 2 }),
    affinity,
    serviceAccountName: word,
    imagePullSecrets: named(reference),
    securityContext: podSecurity,
    terminationGracePeriodSeconds: oneOf(0, 60),
  },
  'containers',
)
const metadata = some({ labels, annotations: labels })
const claim = some<core.PersistentVolumeClaimSpec>(
  { accessModes: oneOf(['ReadWriteOnce'], ['ReadWriteMany']), resources: storage, storageClassName: word },
  'accessModes',
  'resources',
)

/** Values that the API server takes, by the name of their type. */
export const BUILT_IN: ReadonlyMap<string, fc.Arbitrary<unknown>> = new Map(
  Object.entries({
    Affinity: affinity,
    Condition: arbitraryConditions()
      .filter(({ length }) => length > 0)
      .map(([first]) => first),
    Conditions: arbitraryConditions(),
    Container: container,
    ContainerPort: port,
    EnvFromSource: variables,
    EnvVar: variable,
    LabelSelector: labelSelector,
    LocalObjectReference: reference,
    NodeAffinity: nodeAffinity,
    ObjectMeta: metadata,
    PersistentVolumeClaimSpec: claim,
    PodAffinityTerm: term,
    PodSecurityContext: podSecurity,
    PodSpec: pod,
    PodTemplateSpec: some({ metadata, spec: pod }, 'spec'),
    Probe: probe,
    Quantity: fc.oneof(size, oneOf<string | number>('500m', '1', 2)),
    ResourceRequirements: resources,
    SecretKeySelector: keySelector,
    SecurityContext: security,
    Toleration: toleration,
    TopologySpreadConstraint: spread,
    Volume: volume,
    VolumeResourceRequirements: storage,
  }),
)
