import { flatten, jsonEqual } from '@purekube/core'
import { Hypervisor } from '@purekube/core/onboarding'
import type { Scenario } from '../../scenario/scenario.js'
import { HOSTNAME_LABEL, ZONE_LABEL } from './cloud-state.js'
import { cloudOf, conditionOf, endedAs, hasLiveServer, hasPassed } from './facts.js'
import { isManaged, isMember, isOwnServer, ofCommands, ofWrites, type Command } from './facts.js'
import { listedServers } from './guests.js'
import { instanceHaModel } from './models.js'

const aggregateOf = ({ cloud, input }: Command): string | undefined =>
  cloud.aggregates.find(({ id }) => id === input.aggregateId)?.name

const concernsTestAggregate = (command: Command): boolean =>
  aggregateOf(command) === command.cloud.config.testAggregateName

const isCompleted = (host: Hypervisor): boolean => conditionOf(host)?.reason === 'completed'

function othersPart({ metadata, spec, status }: Hypervisor): unknown {
  const { hypervisorId: _hypervisor, serviceId: _service, conditions = [], ...rest } = status ?? {}
  const foreign = conditions.filter(({ type }) => type !== 'Onboarding' && type !== 'Ready')
  return { labels: metadata.labels, spec, rest, foreign }
}

export const invariants: Scenario['invariants'] = {
  "only a host's own servers are deleted": ofCommands(
    ({ name, input, host, cloud }) =>
      name !== 'deleteServer' ||
      cloud.servers.some((one) => one.id === input.id && isOwnServer(cloud, host, one)),
  ),

  'a command concerns its own host alone': ofCommands(({ name, input, host, cloud }) =>
    name === 'enableService'
      ? cloud.hosts.some((one) => one.serviceId === input.serviceId && one.host === host)
      : (input.host ?? host) === host,
  ),

  'a host joins its zone, and is enabled, only inside the fence': ofCommands((command) => {
    const opens =
      command.name === 'enableService' || (command.name === 'addHost' && !concernsTestAggregate(command))
    return !opens || isMember(command.cloud, command.cloud.config.testAggregateName, command.host)
  }),

  'a host leaves the fence, and gets HA, only after a recorded pass': ofCommands((command) => {
    const { name, observed, stored = observed } = command
    const opens = name === 'enableHa' || (name === 'removeHost' && concernsTestAggregate(command))
    return !opens || hasPassed(stored) || observed.spec?.skipTests === true
  }),

  'a host becomes completed or ready only after a recorded pass': ofWrites((before, after) => {
    const isReady = (host: Hypervisor): boolean => conditionOf(host, 'Ready')?.status === 'True'
    const opens = (isCompleted(after) && !isCompleted(before)) || (isReady(after) && !isReady(before))
    return !opens || hasPassed(before) || before.spec?.skipTests === true
  }),

  'a host that wants instance HA has it before it is completed': (cluster, step) =>
    ofWrites((before, after) => {
      const due = isCompleted(after) && !isCompleted(before) && before.spec?.highAvailability
      const url = cloudOf(cluster).config.instanceHaUrl?.replace(
        /\{(\w+)\}/g,
        (_, label) =>
          Object.entries(before.metadata.labels ?? {}).find(([key]) => key.endsWith(`/${label}`))?.[1] ?? '',
      )
      return !due || url === undefined || cluster.stateOf(instanceHaModel).includes(url)
    })(cluster, step),

  'no server is created after a pass': ofCommands(
    ({ name, observed, stored = observed }) => name !== 'createServer' || !hasPassed(stored),
  ),

  'only completion or an abort takes a pass away': ofWrites(
    (before, after) =>
      !hasPassed(before) ||
      hasPassed(after) ||
      isCompleted(after) ||
      conditionOf(after)?.reason === 'aborted',
  ),

  'no server is created while one of its name is listed': ofCommands(
    ({ name, input, cloud, now }) =>
      name !== 'createServer' ||
      listedServers(cloud, now).filter((one) => one.name === input.name).length <= 1,
  ),

  'no command is sent unless onboarding is under way': ofCommands(
    ({ observed, stored = observed }) => (conditionOf(stored)?.status ?? 'False') !== 'False',
  ),

  'completed is final': ofWrites(
    (before, after) => !isCompleted(before) || jsonEqual(conditionOf(before), conditionOf(after)),
  ),

  'only the two ids and the two conditions are written': ofWrites((before, after) =>
    jsonEqual(othersPart(before), othersPart(after)),
  ),
}

export const plans: Scenario['plans'] = {
  'a create is followed by a wait, and by no status patch'({ actions }) {
    const steps = flatten(actions).map((action) => (action.type === 'call' ? action.name : action.type))
    return (
      !steps.includes('createServer') || (steps.at(-1) === 'requeueAfter' && !steps.includes('patchStatus'))
    )
  },
}

export const atRest: Scenario['atRest'] = {
  'every managed, labelled and registered host is completed': (cluster) =>
    cluster.list(Hypervisor).every((host) => {
      const { name, labels = {} } = host.metadata
      const state = conditionOf(host)
      const held = state?.status === 'False' && state.reason === 'aborted' && Boolean(host.spec?.maintenance)
      const registered = cloudOf(cluster).hosts.some((one) => one.host === name)
      const due = isManaged(host) && labels[HOSTNAME_LABEL] && labels[ZONE_LABEL] && registered && !held
      return !due || isCompleted(host)
    }),

  'a host that it completed is in a zone, out of the fence, enabled and without a server': (cluster) =>
    endedAs(cluster, 'completed').every(({ metadata: { name, labels = {} } }) => {
      const cloud = cloudOf(cluster)
      const zone = cloud.aggregates.find((one) => one.zone && one.hosts.includes(name))?.name
      return (
        zone !== undefined &&
        zone === (labels[ZONE_LABEL] ?? zone) &&
        !isMember(cloud, cloud.config.testAggregateName, name) &&
        cloud.hosts.some((one) => one.host === name && one.enabled && !one.forcedDown) &&
        !hasLiveServer(cloud, name)
      )
    }),

  'no unmanaged host is left under way': (cluster) =>
    cluster.list(Hypervisor).every((host) => isManaged(host) || conditionOf(host)?.status !== 'True'),

  'a host that it aborted has no server': (cluster) =>
    endedAs(cluster, 'aborted').every((host) => !hasLiveServer(cloudOf(cluster), host.metadata.name)),
}
