import * as E from 'fp-ts/lib/Either.js'
import { ask, get, now, type Failure, type Key, type Observation } from '../../index.js'
import type { OnboardingConfig } from './config.js'
import { Hypervisor, labelOf, missingLabel } from './kinds.js'
import { nextStep } from './steps.js'
import { observeGuest } from './observe-guest.js'
import type { Findings, Host, OnboardingObserved } from './observed.js'
import { isOwn, nameStem } from './servers.js'
import { openStack, type Server } from './systems.js'

export function* observe(key: Key, config: OnboardingConfig): Observation<OnboardingObserved> {
  const cached = yield* get(Hypervisor, key)
  if (cached === null || nextStep(cached) === 'rest') return null

  // Commands to OpenStack have no guard, so acting on a stale Hypervisor could undo a later step.
  const hypervisor = yield* get(Hypervisor, key, { fresh: true })
  if (hypervisor === null) return null
  const host = { hypervisor, config, now: yield* now() }
  const findings = yield* askOpenStack(host)
  return findings && { ...host, ...findings }
}

/** Asks OpenStack what the next step needs, and no more. */
function* askOpenStack(host: Host): Observation<Findings | null> {
  const { hypervisor } = host
  const step = nextStep(hypervisor)
  switch (step) {
    case 'rest':
      return null
    case 'abort':
      return { step, servers: yield* ownServers(host) }
    case 'start':
    case 'identify': {
      const hostname = labelOf(hypervisor, 'hostname')
      if (hostname === undefined) return null
      const pattern = shortName(hostname)
      const found = yield* ask(openStack, 'hypervisors', { pattern })
      if (E.isLeft(found)) return blocked(found.left.message)
      return { step, candidates: found.right.filter((one) => shortName(one.hostname) === pattern) }
    }
    case 'prepare': {
      const zone = labelOf(hypervisor, 'zone')
      if (zone === undefined) return blocked(missingLabel('zone'))
      const aggregates = yield* ask(openStack, 'aggregates', {})
      if (E.isLeft(aggregates)) return blocked(aggregates.left.message)
      return { step, zone, serviceId: hypervisor.status?.serviceId ?? '', aggregates: aggregates.right }
    }
    case 'test': {
      const servers = yield* ownServers(host)
      if (E.isLeft(servers)) return blocked(servers.left.message)
      return { step, servers: servers.right, guest: yield* observeGuest(host, servers.right) }
    }
    case 'finish': {
      const servers = yield* ownServers(host)
      return {
        step,
        servers,
        aggregates: E.isLeft(servers) ? servers : yield* ask(openStack, 'aggregates', {}),
      }
    }
  }
}

function* ownServers(host: Host): Observation<E.Either<Failure, readonly Server[]>> {
  const found = yield* ask(openStack, 'servers', { name: nameStem(host) })
  return E.isLeft(found) ? found : E.right(found.right.filter((server) => isOwn(host, server)))
}

const blocked = (message: string): Findings => ({ step: 'blocked', message })

const shortName = (name: string): string => name.replace(/\..*/, '')
