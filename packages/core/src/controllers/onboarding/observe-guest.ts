import * as E from 'fp-ts/lib/Either.js'
import { ask, compareStrings, type Failure, type Observation } from '../../index.js'
import { labelOf, missingLabel } from './kinds.js'
import type { Guest, Host, Ingredients } from './observed.js'
import { currentServer, serverName } from './servers.js'
import { openStack, type Server } from './systems.js'

export function* observeGuest(host: Host, servers: readonly Server[]): Observation<Guest> {
  const server = currentServer(host, servers)
  if (server === undefined) {
    if (servers.some(({ name }) => name === serverName(host))) return { state: 'deleting' }
    return { state: 'absent', ingredients: yield* findIngredients(host) }
  }
  const { id, status } = server
  if (status === 'ERROR') {
    const details = yield* ask(openStack, 'server', { id })
    return { state: 'failed', server, fault: E.isLeft(details) ? details : E.right(details.right.fault) }
  }
  if (status !== 'ACTIVE') return { state: 'inactive', server }
  const output = yield* ask(openStack, 'consoleOutput', { id, lines: host.config.consoleLines })
  return { state: 'active', server, output }
}

function* findIngredients({ hypervisor, config }: Host): Observation<E.Either<Failure, Ingredients>> {
  const zone = labelOf(hypervisor, 'zone')
  if (zone === undefined) return E.left({ message: missingLabel('zone') })

  const flavors = yield* ask(openStack, 'flavors', {})
  if (E.isLeft(flavors)) return flavors
  const flavor = flavors.right.find(({ name }) => name === config.testFlavorName)
  if (flavor === undefined) return E.left({ message: `there is no flavor ${config.testFlavorName}` })

  const images = yield* ask(openStack, 'images', { name: config.testImageName })
  if (E.isLeft(images)) return images
  const [image] = images.right
  if (image === undefined) return E.left({ message: `there is no active image ${config.testImageName}` })

  const networks = yield* ask(openStack, 'networks', {})
  if (E.isLeft(networks)) return networks
  const [networkId] = networks.right.map(({ id }) => id).sort(compareStrings)
  if (networkId === undefined) return E.left({ message: 'the test project has no unshared network' })

  return E.right({ zone, flavorId: flavor.id, imageId: image.id, networkId })
}
