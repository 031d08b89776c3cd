// The API server checks far more of its own kinds than their schemas say, so their content is made by hand.
import type { JsonObject } from '@purekube/core'
import * as fc from 'fast-check'
import { BUILT_IN } from '../arbitraries/built-in.js'
import { word } from '../arbitraries/kubernetes.js'

const plain = { noNullPrototype: true }
const typed = (title: string): fc.Arbitrary<JsonObject> => BUILT_IN.get(title) as fc.Arbitrary<JsonObject>
const data = (values: fc.Arbitrary<string>): fc.Arbitrary<JsonObject> =>
  fc.dictionary(word, values, { minKeys: 1, maxKeys: 3, ...plain }).map((data) => ({ data }))

const workload = (more: (replicas: number) => JsonObject): fc.Arbitrary<JsonObject> =>
  fc.tuple(word, fc.nat(2), typed('PodSpec')).map(([app, replicas, spec]) => {
    const template = { metadata: { labels: { app } }, spec }
    return { spec: { ...more(replicas), selector: { matchLabels: { app } }, template } }
  })

const phase = fc.constantFrom('Running', 'Pending', 'Succeeded', 'Failed')
const readiness = fc.constantFrom('True', 'False').map((status) => [{ type: 'Ready', status }])

/** All but the metadata of an object, by its kind. */
export const SAMPLES: ReadonlyMap<string, fc.Arbitrary<JsonObject>> = new Map(
  Object.entries({
    ConfigMap: data(word),
    DaemonSet: workload(() => ({})),
    Deployment: workload((replicas) => ({ replicas })),
    Ingress: word.map((name) => {
      const backend = { service: { name, port: { number: 80 } } }
      const http = { paths: [{ path: '/', pathType: 'Prefix', backend }] }
      return { spec: { rules: [{ host: `${name}.example.com`, http }] } }
    }),
    Job: typed('PodSpec').map((spec) => ({
      spec: { template: { spec: { ...spec, restartPolicy: 'Never' } } },
    })),
    Node: fc.tuple(fc.boolean(), readiness, fc.nat(3)).map(([unschedulable, conditions, host]) => ({
      spec: unschedulable ? { unschedulable } : {},
      status: { conditions, addresses: [{ type: 'InternalIP', address: `10.0.0.${host + 1}` }] },
    })),
    PersistentVolumeClaim: typed('PersistentVolumeClaimSpec').map((spec) => ({ spec })),
    Pod: fc.tuple(typed('PodSpec'), word, phase, readiness).map(([spec, nodeName, phase, conditions]) => ({
      spec: { ...spec, nodeName },
      status: phase === 'Running' ? { phase, conditions } : { phase },
    })),
    Secret: data(word.map((text) => btoa(text))),
    Service: fc
      .tuple(word, fc.constantFrom(80, 8080))
      .map(([app, port]) => ({ spec: { selector: { app }, ports: [{ port }] } })),
    StatefulSet: workload((replicas) => ({ replicas, serviceName: 'a' })),
  }),
)
