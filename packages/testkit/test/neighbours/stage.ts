import { controller, kind, reads, type Manifest } from '@purekube/core'
import { simulate, workloadNeighbours, type Cluster, type Scenario } from '@purekube/testkit'

const Idle = kind({ apiVersion: 'example.com/v1', kind: 'Idle', plural: 'idles', scope: 'Namespaced' })

/** It declares none of the kinds that the neighbours use. */
export const bystander = controller({
  name: 'bystander',
  for: Idle,
  uses: () => [reads(Idle)],
  *observe() {
    return null
  },
  reconcile: () => [],
})

/** Lets the neighbours come to rest, and does so again after each act. */
export async function play(
  objects: readonly Manifest[],
  acts: readonly ((cluster: Cluster) => unknown)[] = [],
  neighbours: Scenario['neighbours'] = {},
) {
  const left = [...acts]
  let changesBeforeTurn = 0
  let last!: Cluster
  const counter = ({ history }: Cluster) => (changesBeforeTurn = history.length)
  const director = (cluster: Cluster) => {
    last = cluster
    if (cluster.history.length === changesBeforeTurn) left.shift()?.(cluster)
  }
  const all = { counter, ...workloadNeighbours, ...neighbours, director }
  const { settled, repeating } = await simulate(bystander, {
    objects,
    neighbours: all,
    now: '2030-01-01T00:00:00Z',
  })
  if (!settled || left.length > 0) throw new Error(`No rest, or an act did nothing: ${repeating.join()}`)
  return last
}
