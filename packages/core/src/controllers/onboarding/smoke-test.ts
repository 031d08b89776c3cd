import * as E from 'fp-ts/lib/Either.js'
import { call, fail, independently, orElse, requeueAfter, timestamp } from '../../index.js'
import type { Action, Plan } from '../../index.js'
import { PASSED } from './steps.js'
import type { Guest, Host, Ingredients } from './observed.js'
import { reportTesting } from './report.js'
import { currentServer, deleteServer, isLive, serverName } from './servers.js'
import { openStack, type Server } from './systems.js'

export function smokeTest(host: Host, servers: readonly Server[], guest: Guest): Plan {
  const current = currentServer(host, servers)
  const surplus = servers.filter((server) => isLive(server) && server !== current)
  return [...independently(surplus.map(deleteServer).map(mayFail)), ...judge(host, guest)]
}

function judge(host: Host, guest: Guest): Plan {
  const wait = requeueAfter(host.config.waitSeconds)
  if (guest.state === 'deleting') return [wait]
  if (guest.state === 'absent') {
    if (E.isLeft(guest.ingredients)) return [fail(guest.ingredients.left.message)]
    // A create that fails may still have worked. Retrying at once, or patching the status, could make a second server.
    return [...mayFail(createServer(host, guest.ingredients.right)), wait]
  }

  const { server } = guest
  const replace = (why: string): Plan => [...reportTesting(host, why), deleteServer(server), wait]
  if (guest.state === 'failed')
    return E.isLeft(guest.fault) ? [wait] : replace(`Server ended up in error state: ${guest.fault.right}`)

  const output = guest.state === 'active' ? guest.output : E.right('')
  if (E.isRight(output) && namesServer(output.right, server)) return reportTesting(host, PASSED)

  // The timeout starts at the launch. Nova itself ends a build that never launches.
  const launched = server.launchedAt === undefined ? Infinity : Date.parse(server.launchedAt)
  if (host.now > launched + host.config.smokeTestTimeoutSeconds * 1000)
    return replace(`timeout waiting for console output since ${timestamp(launched)}`)

  if (E.isRight(output)) return [wait]
  return [...reportTesting(host, `could not get console output ${output.left.message}`), wait]
}

/** Nova gives the guest a hostname without dots, cut to 63 characters. */
const namesServer = (output: string, { name, hostname }: Server): boolean =>
  output.includes(name) || output.includes(hostname || name)

const mayFail = (action: Action): Plan => orElse(action, () => [])

function createServer(host: Host, ingredients: Ingredients): Action {
  const { testVolumeType, testVolumeSizeGiB, testDiskBus } = host.config
  return call(openStack, 'createServer', {
    name: serverName(host),
    host: host.hypervisor.metadata.name,
    ...ingredients,
    volume: { type: testVolumeType, sizeGiB: testVolumeSizeGiB, bus: testDiskBus },
  })
}
