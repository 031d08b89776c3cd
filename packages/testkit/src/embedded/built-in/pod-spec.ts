import type { Json, JsonObject } from '@purekube/core'
import { invalidValue, required, unsupported } from '../errors.js'
import { objectAt, objectsAt, textAt } from '../json.js'
import { labelProblems, nameProblems } from '../metadata.js'
import { sizeOf } from './quantity.js'
import {
  duplicates,
  labelNameProblems,
  labelsOf,
  portNameProblems,
  portNumberProblems,
  when,
} from './rules.js'

const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe']
const HANDLERS = ['exec', 'grpc', 'httpGet', 'tcpSocket']

function resourceProblems(path: string, { requests, limits }: JsonObject): string[] {
  return Object.entries({ ...objectAt(limits), ...objectAt(requests) }).flatMap(([name, amount]) => {
    const limit = objectAt(limits)[name]
    if (sizeOf(amount) < 0n)
      return [invalidValue(`${path}[${name}]`, amount, 'must be greater than or equal to 0')]
    const why = `must be less than or equal to ${name} limit of ${textAt(limit)}`
    return when(limit && sizeOf(amount) > sizeOf(limit), invalidValue(`${path}.requests`, amount, why))
  })
}

function probeProblems(path: string, probe: Json | undefined): string[] {
  const count = HANDLERS.filter((handler) => objectAt(probe)[handler]).length
  if (probe === undefined || count === 1) return []
  return count === 0
    ? [`${required(path)}: must specify a handler type`]
    : [`${path}: Forbidden: may not specify more than 1 handler type`]
}

const variableProblems = (path: string, { name, value, valueFrom }: JsonObject): string[] => [
  ...when(!name, required(`${path}.name`)),
  ...when(
    value && valueFrom,
    invalidValue(`${path}.valueFrom`, '', 'may not be specified when `value` is not empty'),
  ),
]

function containerProblems(path: string, container: JsonObject, volumes: readonly unknown[]): string[] {
  const [ports, mounts] = [objectsAt(container.ports), objectsAt(container.volumeMounts)]
  return [
    ...labelNameProblems(`${path}.name`, container.name),
    ...when(!container.image, required(`${path}.image`)),
    ...ports.flatMap(({ name, containerPort }, at) => [
      ...(name ? portNameProblems(`${path}.ports[${at}].name`, name) : []),
      ...portNumberProblems(`${path}.ports[${at}].containerPort`, containerPort),
    ]),
    ...duplicates(`${path}.ports`, ports, 'name'),
    ...objectsAt(container.env).flatMap((variable, at) => variableProblems(`${path}.env[${at}]`, variable)),
    ...mounts.flatMap(({ name, mountPath }, at) => [
      ...when(
        !volumes.includes(name),
        `${path}.volumeMounts[${at}].name: Not found: ${JSON.stringify(name)}`,
      ),
      ...when(!mountPath, required(`${path}.volumeMounts[${at}].mountPath`)),
    ]),
    ...duplicates(`${path}.volumeMounts`, mounts, 'mountPath'),
    ...resourceProblems(`${path}.resources`, objectAt(container.resources)),
    ...PROBES.flatMap((probe) => probeProblems(`${path}.${probe}`, container[probe])),
  ]
}

/** `claims` names the volumes that a StatefulSet adds. */
export function podSpecProblems(path: string, spec: JsonObject, claims: readonly unknown[] = []): string[] {
  const [containers, volumes] = [objectsAt(spec.containers), objectsAt(spec.volumes)]
  const mountable = [...claims, ...volumes.map(({ name }) => name)]
  const { serviceAccountName: account } = spec
  return [
    ...when(containers.length === 0, required(`${path}.containers`)),
    ...['containers', 'initContainers'].flatMap((list) =>
      objectsAt(spec[list]).flatMap((one, at) => containerProblems(`${path}.${list}[${at}]`, one, mountable)),
    ),
    ...duplicates(`${path}.containers`, [...containers, ...objectsAt(spec.initContainers)], 'name'),
    ...volumes.flatMap(({ name, ...sources }, at) => [
      ...labelNameProblems(`${path}.volumes[${at}].name`, name),
      ...when(
        Object.keys(sources).length > 1,
        `${path}.volumes[${at}]: Forbidden: may not specify more than 1 volume type`,
      ),
    ]),
    ...duplicates(`${path}.volumes`, volumes, 'name'),
    ...labelProblems(`${path}.nodeSelector`, textsOf(objectAt(spec.nodeSelector))),
    ...(account ? nameProblems(`${path}.serviceAccountName`, textAt(account)) : []),
  ]
}

const textsOf = (map: JsonObject): Record<string, string> =>
  Object.fromEntries(Object.entries(map).map(([key, value]) => [key, textAt(value)]))

export function templateProblems(
  path: string,
  template: Json | undefined,
  restartPolicies: readonly string[],
  claims?: readonly unknown[],
): string[] {
  const spec = objectAt(objectAt(template).spec)
  return [
    ...labelProblems(`${path}.labels`, textsOf(labelsOf(template))),
    ...podSpecProblems(`${path}.spec`, spec, claims),
    ...when(
      !restartPolicies.includes(textAt(spec.restartPolicy)),
      unsupported(`${path}.spec.restartPolicy`, spec.restartPolicy, restartPolicies),
    ),
  ]
}
