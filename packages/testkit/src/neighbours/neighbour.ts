import type { Cluster } from '../scenario/scenario.js'

/** Another controller in a simulation. Each call takes one step, and at rest it changes nothing. */
export type Neighbour = (cluster: Cluster) => void
