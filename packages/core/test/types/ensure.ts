// The build compiles this, and nothing runs it.
import { diff, ensure, kind, optional, stringMap, struct, timestamp } from '@purekube/core'
import { ConfigMap } from '@purekube/core/kinds/core'
import type { Desired, NewMetadata, ObjectOf } from '@purekube/core'

const Pod = kind({
  apiVersion: 'v1',
  kind: 'Pod',
  plural: 'pods',
  scope: 'Namespaced',
  codec: struct({ metadata: struct({ annotations: optional(stringMap) }) }),
})
declare const pod: ObjectOf<typeof Pod>
declare const desired: Desired<ObjectOf<typeof Pod>>
const name = 'a'

ensure(Pod, pod, { metadata: { name, labels: { old: null }, finalizers: null } })
ensure(Pod, pod, { metadata: { name, annotations: diff(pod.metadata.annotations, { kept: 'x' }) } })
ensure(Pod, pod, desired)
ensure(ConfigMap, null, {
  metadata: { name, labels: { old: null }, annotations: diff(pod.metadata.annotations, { kept: 'x' }) },
})
// @ts-expect-error A label is a string.
ensure(Pod, pod, { metadata: { name, labels: { count: 1 } } })

export const creatable: NewMetadata = desired.metadata
export const times: string[] = [1, 2].map(timestamp)
