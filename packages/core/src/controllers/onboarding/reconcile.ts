import * as E from 'fp-ts/lib/Either.js'
import { call, compareStrings, fail, findCondition, requeueAfter, text } from '../../index.js'
import type { Failure, Plan } from '../../index.js'
import { PLACEHOLDER } from './config.js'
import { labelOf, missingLabel, type Label } from './kinds.js'
import { abortCause, hasPassed, PASSED } from './steps.js'
import type { Host, OnboardingObserved } from './observed.js'
import { report, reportTesting, type Report, type ConditionValue } from './report.js'
import { cleanUp } from './servers.js'
import { smokeTest } from './smoke-test.js'
import { instanceHa, openStack, type Aggregate, type Registration, type Server } from './systems.js'

type Listed<T> = E.Either<Failure, readonly T[]>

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
      return prepare(observed, observed.zone, observed.serviceId, observed.aggregates)
    case 'test':
      return smokeTest(observed, observed.servers, observed.guest)
    case 'finish':
      return finish(observed, observed.servers, observed.aggregates)
    case 'blocked':
      return [fail(observed.message)]
  }
}

/** The host stays in the test aggregate, because it is untested and its service may be enabled. */
function abort(host: Host, servers: Listed<Server>): Plan {
  const ours = findCondition(host.hypervisor.status?.conditions, 'Ready')?.reason === 'onboarding'
  const ready: ConditionValue | undefined = ours ? ['False', 'onboarding', 'Onboarding aborted'] : undefined
  const message = `Aborted due to ${abortCause(host.hypervisor)}`
  return cleanUp(servers, {
    afterwards: report(host, { ready, onboarding: ['False', 'aborted', message] }),
    orReport: (error) => report(host, { ready, onboarding: ['True', 'aborted', error] }),
  })
}

function identify(host: Host, candidates: readonly Registration[], conditions: Report): Plan {
  const { name } = host.hypervisor.metadata
  if (candidates.length === 0) return [requeueAfter(host.config.waitSeconds)]
  const matches = candidates.length === 1 ? candidates : candidates.filter((one) => one.host === name)
  const [match] = matches
  if (match === undefined || matches.length > 1)
    return [fail(`cannot tell which of Nova's ${candidates.length} hypervisors of that name is ${name}`)]
  return report(host, { ...conditions, ids: { hypervisorId: match.id, serviceId: match.serviceId } })
}

/** The host joins the test aggregate first, so that no customer's server can land on it meanwhile. */
function prepare(host: Host, zone: string, serviceId: string, aggregates: readonly Aggregate[]): Plan {
  const { testAggregateName } = host.config
  const testAggregate = aggregates.find(({ name }) => name === testAggregateName)
  const zoneAggregate = aggregates.find(({ name }) => name === zone)
  if (testAggregate === undefined || zoneAggregate === undefined) {
    return [
      ...(testAggregate ? [] : [call(openStack, 'createAggregate', { name: testAggregateName })]),
      ...(zoneAggregate ? [] : [call(openStack, 'createAggregate', { name: zone, zone })]),
      requeueAfter(1),
    ]
  }
  const kept = [testAggregate.name, zoneAggregate.name, ...(host.hypervisor.status?.aggregates ?? [])]
  const others = aggregates.filter(({ name }) => !kept.includes(name))
  return [
    ...join(host, testAggregate),
    ...others.sort((a, b) => compareStrings(a.name, b.name)).flatMap((other) => leave(host, other)),
    ...join(host, zoneAggregate),
    call(openStack, 'enableService', { serviceId }),
    ...reportTesting(host, 'Running onboarding tests'),
  ]
}

function finish(host: Host, servers: Listed<Server>, aggregates: Listed<Aggregate>): Plan {
  const passed = hasPassed(host.hypervisor) ? `${PASSED}; ` : ''
  return cleanUp(servers, {
    afterwards: E.isLeft(aggregates)
      ? [fail(aggregates.left.message)]
      : openToCustomers(host, aggregates.right),
    orReport: (error) => reportTesting(host, text`${passed}failed to terminate instance ${error}`),
  })
}

function openToCustomers(host: Host, aggregates: readonly Aggregate[]): Plan {
  const testAggregate = aggregates.find(({ name }) => name === host.config.testAggregateName)
  const leaveTests = testAggregate ? leave(host, testAggregate) : []
  const ha = enableHa(host)
  if (E.isLeft(ha)) return [...leaveTests, fail(ha.left)]
  return [
    ...leaveTests,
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

function join(host: Host, { id, hosts }: Aggregate): Plan {
  const { name } = host.hypervisor.metadata
  return hosts.includes(name) ? [] : [call(openStack, 'addHost', { aggregateId: id, host: name })]
}

function leave(host: Host, { id, hosts }: Aggregate): Plan {
  const { name } = host.hypervisor.metadata
  return hosts.includes(name) ? [call(openStack, 'removeHost', { aggregateId: id, host: name })] : []
}
