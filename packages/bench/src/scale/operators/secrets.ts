// Reads one Secret for each ConfigMap. The variable SECRETS says how much of the Secrets it asks for.
import { controller, get, kind, optional, reads, struct } from '@purekube/core'
import * as t from 'io-ts'

const how = process.env.SECRETS
const core = { apiVersion: 'v1', scope: 'Namespaced' } as const
const ConfigMap = kind({ ...core, kind: 'ConfigMap', plural: 'configmaps' })
const codec =
  how === 'metadata' ? undefined : struct({ data: optional(struct({ password: optional(t.string) })) })
const Secret = kind({ ...core, kind: 'Secret', plural: 'secrets', codec })
const narrowing = how === 'selector' ? { selector: { matchLabels: { app: 'ours' } } } : {}

export default controller({
  name: 'secrets',
  for: ConfigMap,
  uses: () => [reads(ConfigMap), reads(Secret, narrowing)],
  observe: (key) => get(Secret, key),
  reconcile: () => [],
})
