import { describe, expect, test } from '@jest/globals'
import type { JsonObject, Manifest } from '@purekube/core'
import { after, ago, at, availableSince, conditionOf, conditionsOf, converged, edited } from './support.js'
import { eventsOf, inputs, N, named, NOW, outline, planOf, progressingFor } from './support.js'
import { ROLLING, statusOf, TERMINATING, upgrading, V, versionOf, withCondition } from './support.js'

const STATUS = 'patchStatus ClusterOperator machine-api'
const condition = (type: string, status: string, reason?: string, message?: string) => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: NOW,
})

describe('a new ClusterOperator', () => {
  test('starts out progressing', () => {
    expect(named(after(inputs()), 'ClusterOperator')).toEqual({
      apiVersion: 'config.openshift.io/v1',
      kind: 'ClusterOperator',
      metadata: { name: 'machine-api', annotations: { 'openshift.io/required-scc': 'restricted-v2' } },
      spec: {},
      status: {
        conditions: [
          condition('Progressing', 'True', 'SyncingResources', `Progressing towards operator: ${V}`),
          condition('Degraded', 'False', 'AsExpected'),
          condition('Available', 'False', 'Initializing', 'Operator is initializing'),
          condition('Upgradeable', 'True'),
        ],
        relatedObjects: expect.any(Array),
      },
    })
    expect(eventsOf(inputs())).toEqual([
      { type: 'Normal', reason: 'Status upgrade', message: `Progressing towards operator: ${V}` },
    ])
  })

  test('is done in one status write, without an event, on a no-op platform', () => {
    const objects = inputs({ platform: 'None' })
    expect(outline(planOf(objects))).toEqual(['create ClusterOperator machine-api', STATUS])
    expect(statusOf(after(objects)).versions).toEqual([{ name: 'operator', version: V }])
    expect(conditionsOf(after(objects))).toEqual([
      condition('Progressing', 'False', 'AsExpected'),
      condition('Degraded', 'False', 'AsExpected'),
      condition('Available', 'True', 'AsExpected', 'Cluster Machine API Operator is in NoOp mode'),
      condition('Upgradeable', 'True'),
    ])
  })
})

describe('an existing ClusterOperator', () => {
  test('keeps its metadata, other conditions and other fields, and gets what it lacks appended', () => {
    const foreign = { ...condition('Audited', 'Unknown'), auditor: 'a' }
    const status = { conditions: [condition('Available', 'True', 'Earlier'), foreign], extension: { a: 1 } }
    const objects = edited(converged(), {
      ...ROLLING,
      ClusterOperator: { metadata: { annotations: null }, status },
    })
    expect(outline(planOf(objects))).toEqual([STATUS])
    expect(statusOf(after(objects))).toMatchObject({
      conditions: [
        { reason: 'Earlier' },
        { auditor: 'a' },
        { type: 'Progressing', status: 'False' },
        { type: 'Degraded' },
        { type: 'Upgradeable' },
      ],
      extension: { a: 1 },
    })
  })

  test('has its related objects replaced, and Upgradeable cleared', () => {
    const tampered = edited(converged(), {
      ClusterOperator: { status: { relatedObjects: [{ name: 'other' }] } },
    })
    const objects = after(
      withCondition(tampered, 'Upgradeable', { status: 'False', reason: 'A', message: 'b' }),
    )
    expect(conditionOf(objects, 'Upgradeable')).toEqual(condition('Upgradeable', 'True'))
    const related = at<JsonObject[]>(statusOf(objects), 'relatedObjects')
    expect(
      related.map(({ group, resource, namespace, name }) => [group, resource, namespace, name].join('/')),
    ).toEqual([
      `/namespaces//${N}`,
      ...['machines', 'machinesets', 'machinehealthchecks'].map(
        (plural) => `machine.openshift.io/${plural}/${N}/`,
      ),
      `rbac.authorization.k8s.io/roles/${N}/`,
      ...['operator', 'controllers'].map(
        (name) => `rbac.authorization.k8s.io/clusterroles//machine-api-${name}`,
      ),
      `metal3.io/baremetalhosts/${N}/`,
    ])
  })

  test('keeps its transition times through an upgrade that needs no rollout', () => {
    const objects = progressingFor(900, upgrading())
    expect(outline(planOf(objects))).toEqual([STATUS])
    expect(statusOf(after(objects))).toEqual(statusOf(progressingFor(900, converged())))
  })

  test('is upgrading while it lists any other version', () => {
    const versions = [
      { name: 'operator', version: V },
      { name: 'operand', version: V },
    ]
    const objects = edited(converged(), { ClusterOperator: { status: { versions } } })
    expect(conditionOf(after(edited(objects, ROLLING)), 'Progressing')?.status).toBe('True')
    expect(statusOf(after(objects)).versions).toEqual([versions[0]])
  })

  test('announces an upgrade once, and again when its target changes', () => {
    const announced = after(edited(upgrading(), ROLLING))
    expect(planOf(announced)).toEqual([])
    const earlier = withCondition(announced, 'Progressing', {
      message: 'Progressing towards operator: 4.21.1',
    })
    expect(outline(planOf(earlier))).toEqual([STATUS, 'event Status upgrade'])
  })
})

describe('an upgrade', () => {
  test.each<[string, string, JsonObject]>([
    ['Deployment', 'has not been seen', { metadata: { generation: 2 } }],
    ['Deployment', 'has no status', { status: null }],
    ['Deployment', 'has old pods', { status: { replicas: 2 } }],
    ['Deployment', 'has no new pod', { status: { updatedReplicas: null } }],
    ['Deployment', 'has an unavailable pod', { status: { unavailableReplicas: 1 } }],
    ['Deployment', 'has no conditions', { status: { conditions: null } }],
    ['Deployment', 'is not Available', { status: availableSince(ago(3600), 'False') }],
    ['Deployment', 'may be Available', { status: availableSince(ago(3600), 'Unknown') }],
    ['DaemonSet', 'has not been seen', { metadata: { generation: 2 } }],
    ['DaemonSet', 'has old pods', { status: { updatedNumberScheduled: 1 } }],
    ['DaemonSet', 'has an unavailable pod', { status: { numberUnavailable: 1 } }],
  ])('waits while the %s %s', (kind, _, changes) => {
    const objects = edited(upgrading(), { [kind]: changes })
    expect(outline(planOf(objects))).toEqual([STATUS, 'event Status upgrade'])
    expect(versionOf(after(objects))).toBe('4.21.0')
    expect(conditionsOf(after(objects)).map(({ status }) => status)).toEqual([
      'True',
      'False',
      'True',
      'True',
    ])
  })

  test('waits while an operand is out of sync, though the old one has rolled out', () => {
    expect(versionOf(after(edited(upgrading(), { MutatingWebhookConfiguration: { webhooks: [] } })))).toBe(
      '4.21.0',
    )
  })

  test.each([
    [60, ['event Status upgrade', 'requeueAfter 120'], '4.21.0'],
    [179, ['event Status upgrade', 'requeueAfter 1'], '4.21.0'],
    [180, [], V],
  ])('whose Deployment has been Available for %d s goes on with %j', (seconds, rest, version) => {
    const objects = edited(upgrading(), { Deployment: { status: availableSince(ago(seconds)) } })
    expect(outline(planOf(objects))).toEqual([STATUS, ...rest])
    expect(versionOf(after(objects))).toBe(version)
  })

  test('ends Available', () => {
    const message = `Cluster Machine API Operator is available at operator: ${V}`
    expect(conditionOf(converged(), 'Available')).toEqual(
      condition('Available', 'True', 'AsExpected', message),
    )
  })
})

describe.each([
  ['Deployment', 'deployment machine-api-controllers is being deleted'],
  ['DaemonSet', 'daemonset machine-api-termination-handler is being deleted'],
])('a terminating %s', (kind, cause) => {
  const stuck = (objects: readonly Manifest[]) => edited(objects, { [kind]: TERMINATING })

  test('degrades a running operator at once, with one event, and leaves it Available', () => {
    const degraded = after(stuck(converged()))
    expect(eventsOf(stuck(converged()))).toEqual([
      { type: 'Warning', reason: 'Status degraded', message: cause },
    ])
    expect(conditionOf(degraded, 'Degraded')).toEqual(
      condition('Degraded', 'True', 'SyncingFailed', `Failed to resync for operator: ${V} because ${cause}`),
    )
    expect(conditionOf(degraded, 'Available')?.status).toBe('True')
    expect(planOf(degraded)).toEqual([])
  })

  test('degrades an upgrade after 20 minutes', () => {
    const started = after(stuck(upgrading()))
    expect(outline(planOf(stuck(progressingFor(9999, upgrading())))).at(-1)).toBe('requeueAfter 1200')
    expect(outline(planOf(progressingFor(1199, started)))).toEqual(['requeueAfter 1'])
    expect(outline(planOf(progressingFor(1200, started)))).toEqual([STATUS, 'event Status degraded'])
    expect(conditionOf(after(progressingFor(1200, started)), 'Degraded')?.message).toBe(
      `Failed when progressing towards operator: ${V} because ${cause}`,
    )
  })
})

test('a terminating DaemonSet counts only once the Deployment has rolled out', () => {
  expect(planOf(edited(converged(), { ...ROLLING, DaemonSet: TERMINATING }))).toEqual([])
})

test('only a finished rollout clears Degraded', () => {
  const degraded = withCondition(converged(), 'Degraded', {
    status: 'True',
    reason: 'SyncingFailed',
    message: 'a',
  })
  expect(planOf(edited(degraded, ROLLING))).toEqual([])
  expect(statusOf(after(degraded))).toEqual(statusOf(converged()))
})
