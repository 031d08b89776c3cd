// Watches two kinds in each of 150 namespaces, and does nothing. It uses only what the release has.
import { controller, get, kind, reads } from '@purekube/core'

const core = { apiVersion: 'v1', scope: 'Namespaced' } as const
const ConfigMap = kind({ ...core, kind: 'ConfigMap', plural: 'configmaps' })
const Secret = kind({ ...core, kind: 'Secret', plural: 'secrets' })
const namespaces = Array.from({ length: 150 }, (_, i) => `tenant-${i}`)

export default controller({
  name: 'idle',
  for: ConfigMap,
  uses: () => [reads(ConfigMap, { namespaces }), reads(Secret, { namespaces })],
  observe: (key) => get(Secret, key),
  reconcile: () => [],
})
