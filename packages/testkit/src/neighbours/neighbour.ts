import type { Cluster } from '../scenario/scenario.js'

/**
 * Another controller in a simulation. Each call takes one step, and at rest it changes nothing.
 * One that returns `requeueAfter(seconds)` is called again when that time has passed.
 */
export type Neighbour = (cluster: Cluster) => unknown
