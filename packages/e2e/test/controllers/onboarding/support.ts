import { flatten, type Action, type Condition, type JsonObject, type Manifest } from '@purekube/core'
import { onboarding, openStack, type Server } from '@purekube/core/onboarding'
import { reconcileOnce, type Model } from '@purekube/testkit'

export const UID = '3d0c5f4e-8a41-4b6f-9c27-1e5b7a90d311'
export const EARLIER_UID = '9b7e2c10-54d3-4f0a-8e66-c2a41f7d0b52'
export const NAME = `ohooc--n1-${UID}`
export const NOW = '2026-03-02T09:16:00Z'
export const BEFORE = '2026-03-02T09:00:00Z'
export const HOSTNAME = 'kubernetes.io/hostname'
export const ZONE = 'topology.kubernetes.io/zone'
export const REGION = 'topology.kubernetes.io/region'
export const WAIT = 'requeueAfter 60'

/** From the form `Type=Status/reason message`. */
export function condition(text: string) {
  const [, type = '', status = '', reason, message] = /^(\w+)=(\w+)\/(\w+) ?(.*)$/.exec(text) ?? []
  return { type, status, reason, message, lastTransitionTime: BEFORE }
}

export const NOT_READY = 'Ready=False/onboarding Onboarding in progress'
export const INITIAL = 'Onboarding=True/initial Initial onboarding'
export const TESTING = 'Onboarding=True/testing Running onboarding tests'
export const PASSED = 'Onboarding=True/testing Smoke test passed'
export const READY = 'Ready=True/ready Hypervisor is ready'
export const COMPLETED = 'Onboarding=False/completed Onboarding completed'
export const ABORTED = 'Onboarding=False/aborted Aborted due to LifecycleEnabled being false'

export interface HostOptions {
  name?: string
  labels?: Record<string, string>
  spec?: JsonObject
  status?: JsonObject
}

export const host = (
  conditions: string[],
  { name = 'n1', labels, spec, status }: HostOptions = {},
): Manifest => ({
  apiVersion: 'kvm.cloud.sap/v1',
  kind: 'Hypervisor',
  metadata: {
    name,
    uid: UID,
    labels: { [HOSTNAME]: name, [ZONE]: 'zone-a', [REGION]: 'region-1', ...labels },
  },
  spec: { lifecycleEnabled: true, skipTests: false, highAvailability: true, ...spec },
  status: {
    ...(conditions.length > 0 && {
      hypervisorId: 'h1',
      serviceId: 's1',
      conditions: conditions.map(condition),
    }),
    ...status,
  },
})

export const server = (fields: Partial<Server> = {}): Server => ({
  id: 'vm1',
  name: NAME,
  status: 'ACTIVE',
  created: '2026-03-02T09:14:00Z',
  launchedAt: '2026-03-02T09:15:00.000Z',
  ...fields,
})

export const fence = (...hosts: string[]) => ({ id: 1, name: 'tenant_filter_tests', hosts })
export const zone = (...hosts: string[]) => ({ id: 2, name: 'zone-a', hosts })

/** An answer for each query. A number is the HTTP status that it fails with. */
export type Answers = Partial<Record<keyof typeof openStack.queries, unknown>>

const canned = (answers: Answers): Model => ({
  system: openStack,
  initial: () => null,
  perform(_, name) {
    const answer = answers[name as keyof Answers] ?? 599
    if (typeof answer === 'number') throw new Error(`${name}: HTTP ${answer}`)
    return answer
  },
})

/** One reconcile. `steps` has a line for each action, with a status patch as the conditions that it changes. */
export function look(
  object: Manifest,
  answers: Answers = {},
  more: { settings?: unknown; fresh?: Manifest[] } = {},
) {
  const situation = { objects: [object], now: NOW, models: [canned(answers)], ...more }
  const { actions, reads } = reconcileOnce(onboarding, object.metadata.name, situation)
  const before = ((object.status as JsonObject).conditions ?? []) as Condition[]
  const patch = flatten(actions).find((action) => action.type === 'patchStatus')?.patch
  return {
    actions,
    reads,
    status: patch?.status as (JsonObject & { conditions: Condition[] }) | undefined,
    asked: reads.flatMap((read) => (read.type === 'ask' ? [read.name] : [])),
    steps: actions.flatMap((action) => describe(action, before.map(format))),
  }
}

const show = (text: unknown): string =>
  typeof text === 'string'
    ? text
    : (text as { $text: unknown[] }).$text
        .map((part) => (typeof part === 'string' ? part : '<error>'))
        .join('')

const format = ({ type, status, reason, message }: Condition) =>
  `${type}=${status}/${reason} ${show(message)}`.trim()

function describe(action: Action, before: string[]): string[] {
  const all = (plan: readonly Action[]) => plan.flatMap((one) => describe(one, before))
  switch (action.type) {
    case 'call': {
      const input = action.input as JsonObject
      return [
        [action.name, ...(action.name === 'createServer' ? [input.name] : Object.values(input))].join(' '),
      ]
    }
    case 'patchStatus': {
      const { conditions = [], ...ids } = action.patch.status as { conditions?: Condition[] }
      const changed = conditions
        .map(format)
        .filter((one) => !before.includes(one))
        .sort()
        .reverse()
      return [...Object.entries(ids).map((entry) => entry.join('=')), ...changed]
    }
    case 'independently':
      return [action.branches.flatMap(all).join(' & ')]
    case 'orElse':
      return [`${all(action.plan).join(', ')} || ${all(action.fallback).join(', ') || 'go on'}`]
    case 'fail':
      return [`fail ${show(action.message)}`]
    default:
      return [action.type === 'requeueAfter' ? `requeueAfter ${action.seconds}` : action.type]
  }
}
