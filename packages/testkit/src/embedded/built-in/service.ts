import type { JsonObject, Manifest } from '@purekube/core'
import { invalidValue, required } from '../errors.js'
import { listAt, objectAt, objectsAt, textAt } from '../json.js'
import type { Strategy } from '../resource.js'
import { form, storedForm } from './normal-form.js'
import { portProblems } from './ports.js'
import { specChanged } from './rules.js'

const spec = form({
  omitEmpty: ['selector', 'type', 'clusterIP', 'sessionAffinity', 'publishNotReadyAddresses'],
  defaults: ({ type }) => ({
    type: 'ClusterIP',
    sessionAffinity: 'None',
    internalTrafficPolicy: type === 'ExternalName' ? undefined : 'Cluster',
    externalTrafficPolicy: type === 'NodePort' || type === 'LoadBalancer' ? 'Cluster' : undefined,
    allocateLoadBalancerNodePorts: type === 'LoadBalancer' || undefined,
  }),
  fields: {
    ports: form({
      omitEmpty: ['name', 'protocol', 'targetPort', 'nodePort'],
      defaults: ({ port }) => ({ protocol: 'TCP', targetPort: port }),
    }),
  },
})

/** The families and addresses of a dual-stack cluster that prefers IPv4. Node ports are not assigned. */
function addressing(given: JsonObject, old: JsonObject | undefined, serial: number): JsonObject {
  const known = listAt(given.clusterIPs ?? (given.clusterIP ? [given.clusterIP] : old?.clusterIPs)).map(
    textAt,
  )
  const clusterIP = textAt(given.clusterIP) || known[0]
  const isHeadless = clusterIP === 'None'
  const named = listAt(given.ipFamilies ?? old?.ipFamilies)
  const implied = isHeadless ? [] : known.map((address) => (address.includes(':') ? 'IPv6' : 'IPv4'))
  const [first = 'IPv4', second] = named.length > 0 ? named : implied

  const wantsBoth = second !== undefined || (!old && isHeadless && !given.selector)
  const ipFamilyPolicy =
    given.ipFamilyPolicy ?? old?.ipFamilyPolicy ?? (wantsBoth ? 'RequireDualStack' : 'SingleStack')
  const other = second ?? (first === 'IPv4' ? 'IPv6' : 'IPv4')
  const ipFamilies = ipFamilyPolicy === 'SingleStack' ? [first] : [first, other]

  const fresh = (family: unknown): string =>
    family === 'IPv6'
      ? `fd00:10:96::${(serial & 0xffff).toString(16)}`
      : `10.96.${(serial >> 8) & 255}.${serial & 255}`
  const clusterIPs = isHeadless
    ? ['None']
    : ipFamilies.map((family, at) => (at === 0 ? clusterIP : known[at]) ?? fresh(family))
  return { clusterIP: clusterIPs[0], clusterIPs, ipFamilies, ipFamilyPolicy }
}

function serviceProblems(object: Manifest, before?: Manifest): string[] {
  if (before && !specChanged(object, before)) return []
  const { type, clusterIP, ports } = objectAt(object.spec)
  const all = objectsAt(ports)
  const old = objectAt(before?.spec).clusterIP
  return [
    ...(old && clusterIP && clusterIP !== old
      ? [invalidValue('spec.clusterIPs[0]', [clusterIP], 'may not change once set')]
      : []),
    ...(all.length === 0 && clusterIP !== 'None' && type !== 'ExternalName' ? [required('spec.ports')] : []),
    ...all.flatMap(({ name }, at) => (all.length > 1 && !name ? [required(`spec.ports[${at}].name`)] : [])),
    ...portProblems('spec.ports', all),
  ]
}

export const service: Strategy = {
  builtIn: true,
  names: 'service',
  createsOnUpdate: true,
  returnsDeleted: true,
  normalize: storedForm({
    defaults: { spec: {}, status: {} },
    fields: { spec, status: form({ defaults: { loadBalancer: {} } }) },
  }),
  assign(object, before, serial) {
    const given = objectAt(object.spec)
    if (given.type === 'ExternalName') return object
    return { ...object, spec: { ...given, ...addressing(given, before && objectAt(before.spec), serial) } }
  },
  validate: serviceProblems,
}
