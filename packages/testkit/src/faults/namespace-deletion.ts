import { seededRandom } from '../simulation/random.js'
import type { Simulation } from '../simulation/simulation.js'
import { find, isLive, remove, SOMEONE } from './outside-changes.js'

/** Closes a namespace to new objects, and deletes what it holds in a drawn order, as Kubernetes promises none. */
export function deleteNamespace(simulation: Simulation, name: string, seed: number): void {
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } }
  if (!find(simulation, namespace)) simulation.outside.store.load([namespace])
  remove(simulation, namespace, false, SOMEONE)
  const random = seededRandom(seed)
  const doomed = simulation.outside
    .manifests()
    .filter((object) => object.metadata.namespace === name && object.kind !== 'Event' && isLive(object))
    .map((object) => ({ object, turn: random() }))
    .sort((a, b) => a.turn - b.turn)
  for (const { object } of doomed) {
    simulation.deferred.add(() => {
      remove(simulation, object, false, 'namespace controller')
      return true
    })
  }
}
