export { endpointSlicesScenario } from './scenario.js'
export { endpointSlicesWorld } from './world.js'
