import { deploymentController } from './deployment.js'
import { jobController } from './job.js'
import { kubelet } from './kubelet.js'
import type { Neighbour } from './neighbour.js'
import { statefulSetController } from './stateful-set.js'

/** The neighbours that run Deployments, StatefulSets and Jobs. Spread it to add to them, or to replace one. */
export const workloadNeighbours: Readonly<
  Record<'kubelet' | 'deploymentController' | 'statefulSetController' | 'jobController', Neighbour>
> = Object.freeze({
  // First, so that a new Pod is seen before it runs.
  kubelet: kubelet(),
  deploymentController: deploymentController(),
  statefulSetController: statefulSetController(),
  jobController: jobController(),
})
