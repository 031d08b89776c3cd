import { afterAll, beforeAll, expect, test } from '@jest/globals'
import type { Json, JsonObject, Manifest } from '@purekube/core'
import { builtInKind, type Schema } from '@purekube/core/internal/schemas'
import { startApiServer, type RealApiServer } from '@purekube/testkit'
import { schemaForm } from '../../src/embedded/built-in/schema-form.js'
import { chance, type Chance } from './contents.js'

// A mutating webhook sees an object after decoding and defaulting, and before validation.
// So it shows what becomes of every field, even in an object that makes no sense.
let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({ webhooks: true })
})
afterAll(() => server.stop())

const QUANTITIES = [
  0,
  0.5,
  1e-7,
  2048,
  '1024Mi',
  '1.5Gi',
  '0.1Ki',
  '1.500',
  '+1',
  '1000m',
  '1e3',
  '12E2',
  '1u',
  '-1.5',
  '010',
]

/** Required fields that the server leaves out or makes null when they are absent, as it does only on the way to a refusal. */
const NEVER_ABSENT = /^(selector|secretRef|pathType|action|operator|keyType|signerName|lastTransitionTime)$/

type Style = 'absent' | 'zero' | 'mixed'

function draw(schema: Schema, style: Style, dice: Chance): Json | undefined {
  const { properties, items, additionalProperties, format, type, required } = schema
  if (items) return [draw(items, style, dice) ?? null]
  if (properties) {
    const fields = Object.entries(properties).map(([name, field]) => {
      // The model does not keep `podIP` and `podIPs` in step.
      if (['managedFields', 'podIP', 'podIPs'].includes(name)) return [name, undefined]
      const mustBeGiven = required?.includes(name) && NEVER_ABSENT.test(name)
      if (mustBeGiven) return [name, field.properties ? {} : field.format ? '2026-01-01T00:00:00Z' : 'a']
      const isLeftOut = style === 'mixed' && name !== 'spec' && dice.next() < 0.2
      return [
        name,
        isLeftOut && !required?.includes(name) ? dice.pick(undefined, null) : draw(field, style, dice),
      ]
    })
    return { ...Object.fromEntries(fields), unknown: 1 }
  }
  if (style === 'absent' || schema['x-kubernetes-preserve-unknown-fields']) return undefined
  const isZero = style === 'zero' || dice.next() < 0.3
  if (additionalProperties) return isZero ? {} : { a: draw(additionalProperties, style, dice) }
  if (format === 'quantity') return dice.pick(...QUANTITIES)
  if (format === 'date-time') return '2026-01-01T02:00:00.5+02:00'
  if (type === 'boolean') return !isZero
  if (type === 'string') return isZero ? '' : (schema.enum?.at(-1) ?? 'text')
  return isZero ? 0 : 2
}

/** Storage has no empty lists, and so the model has none. */
const withoutEmptyLists = (object: unknown) =>
  JSON.parse(JSON.stringify(object), (name, value) =>
    value === null && /^(containers|nodeSelectorTerms|monitors|paths|rules|values|conditions)$/.test(name)
      ? undefined
      : value,
  )

test.each([
  ['apps/v1', 'DaemonSet'],
  ['apps/v1', 'Deployment'],
  ['apps/v1', 'StatefulSet'],
  ['batch/v1', 'CronJob'],
  ['batch/v1', 'Job', 'spec'],
  ['networking.k8s.io/v1', 'Ingress'],
  ['policy/v1', 'PodDisruptionBudget'],
  ['v1', 'PersistentVolumeClaim'],
  ['v1', 'Pod', 'spec'],
])('every field of a %s %s is dropped, defaulted and respelt alike', async (...row) => {
  // The spec of a Job or Pod gets more than its type's defaults. The other differential test has those.
  const [apiVersion, kind, skipped = 'metadata'] = row
  const { schema, plural } = builtInKind(apiVersion, kind)!
  let seen: Manifest | undefined
  await server.serveMutatingWebhook({ apiVersion, kind }, (object) => {
    seen = object
    throw new Error('seen')
  })
  const dice = chance(7)
  for (const style of ['absent', 'zero', ...Array<Style>(10).fill('mixed')] as const) {
    const drawn = JSON.parse(JSON.stringify(draw(schema, style, dice) ?? {})) as JsonObject
    const body = { ...drawn, [skipped]: undefined, apiVersion, kind, metadata: { name: 'a' } }
    const path = `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/namespaces/default/${plural}`
    const reply = await server.request('POST', path, body)
    expect(reply.body.message).toContain('seen')
    const comparable = (object: unknown) => ({
      ...withoutEmptyLists(object),
      metadata: null,
      [skipped]: null,
    })
    expect(comparable(schemaForm(schema, body))).toEqual(comparable(seen))
  }
})
