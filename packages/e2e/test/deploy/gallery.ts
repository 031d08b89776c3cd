import {
  controller,
  env,
  file,
  grants,
  kind,
  manages,
  optional,
  reads,
  struct,
  talksTo,
} from '@purekube/core'
import { writes, writesStatus, type Use } from '@purekube/core'
import * as t from 'io-ts'
import { bell } from '@purekube/e2e/ringer'

export const ConfigMap = kind({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  plural: 'configmaps',
  scope: 'Namespaced',
})
export const Node = kind({ apiVersion: 'v1', kind: 'Node', plural: 'nodes', scope: 'Cluster' })
export const Pod = kind({
  apiVersion: 'v1',
  kind: 'Pod',
  plural: 'pods',
  scope: 'Namespaced',
  cluster: 'infra',
})

const EVERYTHING = [
  manages(ConfigMap, { names: ['one', 'two'] }),
  writes(Node, ['event']),
  writesStatus(Pod),
  reads(ConfigMap, { namespaces: ['kube-system'] }),
  grants({ apiGroups: [''], resources: ['nodes/finalizers'], verbs: ['update'] }),
  talksTo(bell),
]

/** A controller with the given `uses`, or every sort of them, whose settings can read files and a variable. */
export const gallery = (uses: readonly Use[] = EVERYTHING, name = 'gallery') =>
  controller({
    name,
    for: 'singleton',
    config: struct({ files: optional(t.array(t.string)) }),
    *resolve({ files = [] }) {
      for (const path of files) yield* file(path)
      return { token: (yield* env('GALLERY_TOKEN')) ?? '' }
    },
    uses: () => uses,
    *observe() {
      return {}
    },
    reconcile: () => [],
  })
