import * as E from 'fp-ts/lib/Either.js'
import { call, compareStrings, fail, findCondition, requeueAfter, text } from '../../index.js'
import type { Failure, Plan } from '../../index.js'
import { PLACEHOLDER } from './config.js'
import { labelOf, missingLabel, type Label } from './kinds.js'
import { abortCause, hasPassed, PASSED } from './machine.js'
import type { Findings, Host, OnboardingObserved } from './observed.js'
import { report, reportTesting, type Report, type Verdict } from './report.js'
import { cleanUp } from './servers.js'
import { smokeTest } from './smoke-test.js'
import { instanceHa, openStack, type Aggregate, type Registration, type Server } from './systems.js'

export function reconcile(observed: OnboardingObserved): Plan {
  if (observed === null) return []
  switch (observed.step) {
    case 'abort':
      return abort(observed, observed.servers)
    case 'start':
      return identify(observed, observed.candidates, {
        ready: ['False', 'onboarding', 'Onboarding in progress'],
        onboarding: ['True', 'initial', 'Initial onboarding'],
      })
    case 'identify':
      return identify(observed, observed.candidates, {})
    case 'prepare':
      return prepare(observed, observed)
    case 'test':
      return smokeTest(observed, observed.servers, observed.guest)
    case 'finish':
      return finish(observed, observed)
    case 'blocked':
      return [fail(observed.message)]
  }
}

/** The host stays in the fence: its service may be enabled, and it is untested. */
function abort(host: Host, servers: E.Either<Failure, readonly Server[]>): Plan {
  const ours = findCondition(host.hypervisor.status?.conditions, 'Ready')?.reason === 'onboarding'
  const ready: Verdict | undefined = ours ? ['False', 'onboarding', 'Onboarding aborted'] : undefined
  const message = `Aborted due to ${abortCause(host.hypervisor)}`
  return cleanUp(servers, {
    afterwards: report(host, { ready, onboarding: ['False', 'aborted', message] }),
    orReport: (error) => report(host, { ready, onboarding: ['True', 'aborted', error] }),
  })
}

function identify(host: Host, candidates: readonly Registration[], conditions: Report): Plan {
  const { name } = host.hypervisor.metadata
  if (candidates.length === 0) return [requeueAfter(host.config.waitSeconds)]
  const [match, ...rivals] = candidates.filter((one) => candidates.length === 1 || one.host === name)
  if (match === undefined || rivals.length > 0)
    return [fail(`cannot tell which of Nova's ${candidates.length} hypervisors of that name is ${name}`)]
  return report(host, { ...conditions, ids: { hypervisorId: match.id, serviceId: match.serviceId } })
}

/** The fence comes first, so that no customer's server can land on the host meanwhile. */
function prepare(host: Host, { zone, serviceId, aggregates }: Findings & { step: 'prepare' }): Plan {
  const { testAggregateName } = host.config
  const fence = aggregates.find(({ name }) => name === testAggregateName)
  const home = aggregates.find(({ name }) => name === zone)
  if (fence === undefined || home === undefined) {
    return [
      ...(fence ? [] : [call(openStack, 'createAggregate', { name: testAggregateName })]),
      ...(home ? [] : [call(openStack, 'createAggregate', { name: zone, zone })]),
      requeueAfter(1),
    ]
  }
  const kept = [fence.name, home.name, ...(host.hypervisor.status?.aggregates ?? [])]
  const others = aggregates.filter(({ name }) => !kept.includes(name))
  return [
    ...join(host, fence),
    ...others.sort((a, b) => compareStrings(a.name, b.name)).flatMap((other) => leave(host, other)),
    ...join(host, home),
    call(openStack, 'enableService', { serviceId }),
    ...reportTesting(host, 'Running onboarding tests'),
  ]
}

function finish(host: Host, { servers, aggregates }: Findings & { step: 'finish' }): Plan {
  const passed = hasPassed(host.hypervisor) ? `${PASSED}; ` : ''
  return cleanUp(servers, {
    afterwards: E.isLeft(aggregates) ? [fail(aggregates.left.message)] : open(host, aggregates.right),
    orReport: (error) => reportTesting(host, text`${passed}failed to terminate instance ${error}`),
  })
}

function open(host: Host, aggregates: readonly Aggregate[]): Plan {
  const fence = aggregates.find(({ name }) => name === host.config.testAggregateName)
  const unfence = fence ? leave(host, fence) : []
  const ha = enableHa(host)
  if (E.isLeft(ha)) return [...unfence, fail(ha.left)]
  return [
    ...unfence,
    ...ha.right,
    ...report(host, {
      ready: ['True', 'ready', 'Hypervisor is ready'],
      onboarding: ['False', 'completed', 'Onboarding completed'],
    }),
  ]
}

function enableHa({ hypervisor, config: { instanceHaUrl } }: Host): E.Either<string, Plan> {
  if (!hypervisor.spec?.highAvailability || instanceHaUrl === undefined) return E.right([])
  const labels = [...instanceHaUrl.matchAll(PLACEHOLDER)].map((match) => match[1] as Label)
  const absent = labels.find((label) => labelOf(hypervisor, label) === undefined)
  if (absent !== undefined) return E.left(`${missingLabel(absent)}, and instanceHaUrl needs it`)
  const url = instanceHaUrl.replace(PLACEHOLDER, (_, label: Label) => labelOf(hypervisor, label) ?? '')
  return E.right([call(instanceHa, 'enableHa', { url })])
}

function join({ hypervisor: { metadata } }: Host, { id, hosts }: Aggregate): Plan {
  return hosts.includes(metadata.name)
    ? []
    : [call(openStack, 'addHost', { aggregateId: id, host: metadata.name })]
}

function leave({ hypervisor: { metadata } }: Host, { id, hosts }: Aggregate): Plan {
  return hosts.includes(metadata.name)
    ? [call(openStack, 'removeHost', { aggregateId: id, host: metadata.name })]
    : []
}
