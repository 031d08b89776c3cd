import type { JsonObject, Manifest } from '@purekube/core'
import { Machine } from '@purekube/core/machine-attachments'
import * as fc from 'fast-check'
import type { World } from '../../scenario/world.js'
import { childFor, INTERFACES, VOLUMES, type Entry, type Side } from './terms.js'

// The entry b-c of a and the entry c of a-b derive the same name.
const MACHINE_NAMES = ['a', 'a-b'] as const
export const entryName = fc.constantFrom('x', 'c', 'b-c')
const childName = fc.constantFrom('a-x', 'a-c', 'a-b-c', 'a-b-x', 'loose')

/** No API server takes a label with this value, so a template with it cannot be created. */
export const REFUSED = 'not a label value'
export const HOLD = 'example.com/hold'

const THEN = '2029-01-01T00:00:00Z'

export function specEntry({ ref, template }: Side): fc.Arbitrary<Entry> {
  const ephemeral = (content: JsonObject): JsonObject => ({ ephemeral: { [template]: content } })
  const odd = fc.constantFrom<JsonObject>(
    { emptyDisk: {} },
    {},
    { ephemeral: {} },
    { [ref]: {}, ...ephemeral({}) },
    { [ref]: { name: 'loose' }, ...ephemeral({}) },
    ephemeral({ metadata: { labels: { app: REFUSED } } }),
  )
  const source = fc.oneof(
    fc.constantFrom(ephemeral({}), ephemeral({ metadata: { labels: { app: 'web' } }, spec: { size: 1 } })),
    childName.map((name) => ({ [ref]: { name } })),
    odd,
  )
  return fc.tuple(entryName, source).map(([name, fields]) => ({ name, ...fields }))
}

const statusEntry = fc.record(
  {
    name: entryName,
    phase: fc.constantFrom('Bound', 'Pending'),
    lastPhaseTransitionTime: fc.constant(THEN),
    state: fc.constantFrom('Attached', 'Pending', 'Detached'),
    handle: fc.constant('handle-0'),
  },
  { requiredKeys: ['name'], noNullPrototype: true },
)

const lists = (of: (side: Side) => fc.Arbitrary<JsonObject>, maxLength: number): fc.Arbitrary<JsonObject> =>
  fc.record(
    {
      [INTERFACES.list]: fc.array(of(INTERFACES), { maxLength }),
      [VOLUMES.list]: fc.array(of(VOLUMES), { maxLength }),
    },
    { noNullPrototype: true },
  )

const bareMachine = (name: string): Manifest => ({
  apiVersion: Machine.apiVersion,
  kind: Machine.kind,
  metadata: { namespace: 'default', name, uid: `uid-${name}` },
})

const machine = (name: string): fc.Arbitrary<Manifest> =>
  fc
    .tuple(
      lists(specEntry, 3),
      lists(() => statusEntry, 2),
    )
    .map(([spec, status]) => ({ ...bareMachine(name), spec, status }))

const seldom = fc.constantFrom(false, false, false, true)

const child = (side: Side): fc.Arbitrary<Manifest> =>
  fc
    .record({
      name: childName,
      owner: fc.constantFrom(...MACHINE_NAMES),
      unlabelled: seldom,
      unowned: seldom,
      unclaimed: seldom,
      held: seldom,
      status: fc.constantFrom({}, { ips: ['10.0.0.2', '10.0.0.1'] }, { virtualIP: '203.0.113.7' }),
    })
    .map(({ name, owner, unlabelled, unowned, unclaimed, held, status }) => {
      const made = childFor(bareMachine(owner), name, side)
      const { labels, ownerReferences, ...rest } = made.metadata
      const metadata = {
        ...rest,
        ...(!unlabelled && { labels }),
        ...(!unowned && { ownerReferences }),
        ...(held && { finalizers: [HOLD] }),
      }
      return { ...made, metadata, ...(unclaimed && { spec: {} }), ...(side === INTERFACES && { status }) }
    })

const children = (side: Side): fc.Arbitrary<Manifest[]> =>
  fc.uniqueArray(child(side), { maxLength: 4, selector: ({ metadata }) => metadata.name })

/** Two Machines whose derived names can collide, with entries of every class and children in every condition. */
export const machineAttachmentsWorld: fc.Arbitrary<World> = fc
  .tuple(fc.tuple(...MACHINE_NAMES.map(machine)), children(INTERFACES), children(VOLUMES))
  .map((objects) => ({ objects: objects.flat() }))
