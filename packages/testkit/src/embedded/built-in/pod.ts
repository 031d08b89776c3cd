import { jsonEqual, type JsonObject, type Manifest } from '@purekube/core'
import { isEmpty, objectAt, objectsAt, textAt, withMembers } from '../json.js'
import type { Objects } from '../resource.js'
import { modelled } from './modelled.js'
import { podSpecProblems } from './pod-spec.js'
import { sizeOf } from './quantity.js'
import { differBeyond, specChanged, when } from './rules.js'

const PRIORITY_CLASSES = { apiVersion: 'scheduling.k8s.io/v1', plural: 'priorityclasses' }
const NODE_TROUBLES = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable']

function mapContainers(spec: JsonObject, change: (container: JsonObject) => JsonObject): JsonObject {
  const each = (list: string): JsonObject[] | undefined =>
    spec[list] ? objectsAt(spec[list]).map(change) : undefined
  return withMembers(spec, { containers: each('containers'), initContainers: each('initContainers') })
}

/** A Pod gets these, and a template does not. */
function defaults(pod: JsonObject): JsonObject {
  const given = objectAt(pod.spec)
  const spec = mapContainers(given, (container) => {
    const { limits, requests, ...rest } = objectAt(container.resources)
    const onHost = (port: JsonObject): JsonObject => ({ hostPort: port.containerPort, ...port })
    return withMembers(container, {
      resources: limits
        ? { ...rest, limits, requests: { ...objectAt(limits), ...objectAt(requests) } }
        : container.resources,
      ports: given.hostNetwork && container.ports ? objectsAt(container.ports).map(onHost) : container.ports,
    })
  })
  return { ...pod, spec: { enableServiceLinks: true, ...spec } }
}

function qosClass(spec: JsonObject): string {
  const amounts = [...objectsAt(spec.containers), ...objectsAt(spec.initContainers)].flatMap(
    ({ resources }) => {
      const { requests, limits } = objectAt(resources)
      return ['cpu', 'memory'].map((name) => [
        sizeOf(objectAt(requests)[name]),
        sizeOf(objectAt(limits)[name]),
      ])
    },
  )
  if (amounts.every(([request, limit]) => !request && !limit)) return 'BestEffort'
  return amounts.every(([request, limit]) => limit && request === limit) ? 'Guaranteed' : 'Burstable'
}

/** What the admission plugins DefaultTolerationSeconds and Priority add. */
function admitted(spec: JsonObject, old: JsonObject | undefined, store: Objects): JsonObject {
  const given = objectsAt(spec.tolerations)
  const lacking = NODE_TROUBLES.filter(
    (trouble) =>
      !given.some(({ key = trouble, effect = 'NoExecute' }) => key === trouble && effect === 'NoExecute'),
  ).map((key) => ({ key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 }))
  const named = store.find(PRIORITY_CLASSES, undefined, textAt(spec.priorityClassName))
  return {
    priority: old?.priority ?? named?.value ?? 0,
    preemptionPolicy: old?.preemptionPolicy ?? named?.preemptionPolicy ?? 'PreemptLowerPriority',
    ...spec,
    tolerations: [...given, ...lacking],
  }
}

const gated = ({ metadata }: Manifest): JsonObject => ({
  type: 'PodScheduled',
  status: 'False',
  reason: 'SchedulingGated',
  message: 'Scheduling is blocked due to non-empty scheduling gates',
  lastProbeTime: null,
  lastTransitionTime: metadata.creationTimestamp,
})

function assign(pod: Manifest, before: Manifest | undefined, _serial: number, store: Objects): Manifest {
  const spec = admitted(objectAt(pod.spec), before && objectAt(before.spec), store)
  const status = before
    ? withMembers(objectAt(pod.status), {
        qosClass: objectAt(pod.status).qosClass ?? objectAt(before.status).qosClass,
      })
    : {
        phase: 'Pending',
        qosClass: qosClass(spec),
        ...(spec.schedulingGates && { conditions: [gated(pod)] }),
      }
  return { ...pod, spec, status }
}

const MUTABLE = ['activeDeadlineSeconds', 'tolerations', 'schedulingGates']
const ADMITTED = ['priority', 'preemptionPolicy']

function changeProblems(pod: Manifest, before: Manifest, alsoMutable: readonly string[] = []): string[] {
  const [spec, old] = [objectAt(pod.spec), objectAt(before.spec)]
  const imageless = (one: JsonObject): JsonObject =>
    mapContainers(one, (container) => ({ ...container, image: '' }))
  const whileGated = isEmpty(old.schedulingGates) ? [] : ['nodeSelector', 'affinity']
  const unset = ADMITTED.filter((field) => old[field] === undefined)
  const isKept = (toleration: JsonObject): boolean =>
    objectsAt(spec.tolerations).some((one) => !differBeyond(['tolerationSeconds'], one, toleration))
  const isOld = (gate: JsonObject): boolean =>
    objectsAt(old.schedulingGates).some((one) => jsonEqual(one, gate))
  return [
    ...when(
      differBeyond([...MUTABLE, ...whileGated, ...unset, ...alsoMutable], imageless(spec), imageless(old)),
      'spec: Forbidden: pod updates may not change fields other than images, activeDeadlineSeconds and tolerations',
    ),
    ...when(
      !objectsAt(old.tolerations).every(isKept),
      'spec.tolerations: Forbidden: existing toleration can not be modified',
    ),
    ...when(
      !objectsAt(spec.schedulingGates).every(isOld),
      'spec.schedulingGates: Forbidden: only deletion is allowed',
    ),
    ...when(
      Number(spec.activeDeadlineSeconds ?? Infinity) > Number(old.activeDeadlineSeconds ?? Infinity),
      'spec.activeDeadlineSeconds: Forbidden: may only be lowered',
    ),
  ]
}

export const pod = modelled('v1', 'Pod', {
  returnsDeleted: true,
  defaults,
  assign,
  stepsGeneration: specChanged,
  problems: ({ spec }) => podSpecProblems('spec', objectAt(spec)),
  changeProblems,
  // A scenario has no binding subresource with which to schedule a Pod.
  scenarioChangeProblems: (object, before) =>
    changeProblems(object, before, objectAt(before.spec).nodeName ? [] : ['nodeName']),
})
