import { createHash } from 'node:crypto'
import { describe, expect, test } from '@jest/globals'
import { addQuantities, compareQuantities, digest, fromBase64, isRolledOut, jobOutcome } from '@purekube/core'
import { overlayPodTemplate, shortenName, toBase64, type ObjectOf } from '@purekube/core'
import type { DaemonSet, Deployment, StatefulSet } from '@purekube/core/kinds/apps'
import type { Job } from '@purekube/core/kinds/batch'
import type { Container, PodTemplateSpec } from '@purekube/core/kinds/core'
import fc from 'fast-check'

describe('quantities', () => {
  test.each([
    ['1Gi', '1024Mi', 0],
    [0.5, '500m', 0],
    ['1e3', '1k', 0],
    ['1E', '1E18', 0],
    ['1G', '1Gi', -1],
    ['-1', '1n', -1],
    ['9007199254740993', '9007199254740992', 1],
    ['0.1n', '1n', 0],
    ['9Ei', '8Ei', 0],
  ])('%s against %s is %d', (a, b, order) => expect(compareQuantities(a, b)).toBe(order))

  test.each([
    [[], '0'],
    [[0.1, 0.2], '300m'],
    [['512Mi', '1.5Gi'], '2Gi'],
    [['1Gi', '1G'], '2073741824'],
    [[0, '1Ki', 1024], '2Ki'],
    [[1024, '1Ki'], '2048'],
    [['1Ki', '-24'], '1k'],
    [['1Ki', '1m'], '1024001m'],
    [['1Gi', '-2Gi'], '-1Gi'],
    [['1e3', '2k'], '3e3'],
    [[1e-7], '100e-9'],
    [['999E', '1E'], '1e21'],
  ])('the sum of %j is %s', (terms, sum) => expect(addQuantities(...terms)).toBe(sum))

  test.each(['', '1GB', '1K', '1 Gi', '1e999999999', '9'.repeat(1e6), NaN, Infinity])(
    'what is no quantity is named (%#)',
    (bad) => {
      expect(() => compareQuantities(1, bad)).toThrow('compareQuantities: argument 2 is not a quantity')
      expect(() => addQuantities(bad)).toThrow('addQuantities: argument 1 is not a quantity')
    },
  )
})

describe('shortenName', () => {
  test('gives for ever what it gives today', () => {
    expect(shortenName('a'.repeat(63))).toBe('a'.repeat(63))
    expect(shortenName('a'.repeat(64))).toBe(`${'a'.repeat(52)}-659184ac81`)
    expect(shortenName('nightly.backup-of-the-store', 19)).toBe('nightly-3028309dc8')
  })

  test('long names stay valid and distinct', () => {
    const label = fc.stringMatching(/^[a-z0-9]([-a-z0-9]{0,9}[a-z0-9])?$/)
    const names = fc.array(label, { minLength: 1 }).map((labels) => labels.join('.'))
    const property = fc.property(names, fc.integer({ min: 12, max: 40 }), (name, limit) => {
      const short = shortenName(`${name}a`, limit)
      expect(short.length).toBeLessThanOrEqual(limit)
      for (const part of short.split('.')) expect(part).toMatch(/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/)
      expect(short).not.toBe(shortenName(`${name}b`, limit))
    })
    fc.assert(property, { seed: 1 })
  })

  test.each([11, NaN, 20.5])('refuses the limit %d', (limit) =>
    expect(() => shortenName('a', limit)).toThrow('at least 12'),
  )
})

describe('overlayPodTemplate', () => {
  const main: Container = {
    name: 'main',
    image: 'store:1',
    args: ['a', 'b'],
    env: [
      { name: 'A', value: '1' },
      { name: 'B', value: '2' },
    ],
    ports: [{ containerPort: 53, name: 'dns' }],
    volumeMounts: [{ name: 'data', mountPath: '/data' }],
    readinessProbe: { tcpSocket: { port: 53 }, periodSeconds: 3 },
  }
  const ours: PodTemplateSpec = {
    metadata: { labels: { app: 'store' }, finalizers: ['a/b'] },
    spec: { containers: [main], volumes: [{ name: 'data', emptyDir: { medium: 'Memory' } }] },
  }
  const overlaid = (theirs: Partial<Container>) =>
    overlayPodTemplate(ours, { spec: { containers: [{ name: 'main', ...theirs }] } }).spec?.containers

  test('nothing laid over ours leaves it', () => {
    expect(overlayPodTemplate(ours, undefined)).toStrictEqual(ours)
    expect(overlayPodTemplate(ours, { spec: { containers: [], volumes: undefined } })).toStrictEqual(ours)
  })

  test('maps merge, and their new items follow ours', () => {
    const sidecar = { name: 'sidecar', image: 'proxy' }
    const metadata = { labels: { env: 'test', constructor: 'x' }, finalizers: ['c/d', 'a/b'] }
    expect(overlayPodTemplate(ours, { metadata, spec: { containers: [sidecar, { name: 'main' }] } })).toEqual(
      {
        metadata: { labels: { app: 'store', ...metadata.labels }, finalizers: ['a/b', 'c/d'] },
        spec: { ...ours.spec, containers: [main, sidecar] },
      },
    )
  })

  test('each list merges by its own key, or is replaced', () => {
    const udp = { containerPort: 53, protocol: 'UDP' } as const
    const result = overlaid({
      args: ['c'],
      env: [{ name: 'A', value: '' }],
      ports: [udp, { containerPort: 53, protocol: 'TCP' }],
      volumeMounts: [{ name: 'other', mountPath: '/data' }],
    })
    expect(result).toEqual([
      {
        ...main,
        args: ['c'],
        env: [
          { name: 'A', value: '' },
          { name: 'B', value: '2' },
        ],
        ports: [{ containerPort: 53, name: 'dns', protocol: 'TCP' }, udp],
        volumeMounts: [{ name: 'other', mountPath: '/data' }],
      },
    ])
  })

  test('their choice of source or handler displaces ours', () => {
    const variable = { name: 'A', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }
    const exec = { command: ['true'] }
    expect(overlaid({ env: [variable, { name: 'B' }], readinessProbe: { exec } })).toEqual([
      { ...main, env: [variable, { name: 'B', value: '2' }], readinessProbe: { exec, periodSeconds: 3 } },
    ])
    const volumes = (source: object) =>
      overlayPodTemplate(ours, { spec: { volumes: [{ name: 'data', ...source }] } }).spec?.volumes
    expect(volumes({ hostPath: { path: '/a' } })).toEqual([{ name: 'data', hostPath: { path: '/a' } }])
    expect(volumes({ emptyDir: { sizeLimit: 1 } })).toEqual([
      { name: 'data', emptyDir: { medium: 'Memory', sizeLimit: 1 } },
    ])
  })
})

const metadata = { name: 'a', namespace: 'b', uid: 'c', resourceVersion: '1', generation: 2 }
const spec = { selector: {}, template: {} }

describe('isRolledOut', () => {
  const stuck = [{ type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded' }]
  test.each([
    [{}, true],
    [{ observedGeneration: 1 }, false],
    [{ replicas: 2, updatedReplicas: 2 }, false],
    [{ replicas: 4 }, false],
    [{ availableReplicas: 2 }, false],
    [{ conditions: stuck }, false],
  ])('a Deployment with %j: %s', (change, expected) => {
    const status = { observedGeneration: 2, replicas: 3, updatedReplicas: 3, availableReplicas: 3, ...change }
    const deployment: ObjectOf<typeof Deployment> = { metadata, spec: { ...spec, replicas: 3 }, status }
    expect(isRolledOut(deployment)).toBe(expected)
  })

  const partition = (partition: number) => ({ type: 'RollingUpdate', rollingUpdate: { partition } }) as const
  test.each([
    [partition(0), {}, true],
    [partition(0), { observedGeneration: 1 }, false],
    [partition(0), { readyReplicas: 2 }, false],
    [partition(0), { updatedReplicas: 2 }, false],
    [partition(1), { updatedReplicas: 2 }, true],
    [{ type: 'RollingUpdate' } as const, {}, false],
    [{ type: 'RollingUpdate' } as const, { currentRevision: 'new' }, true],
    [{ type: 'OnDelete' } as const, {}, true],
    [{ type: 'OnDelete' } as const, { updatedReplicas: 2 }, false],
  ])('a StatefulSet with %j and %j: %s', (updateStrategy, change, expected) => {
    const counts = { observedGeneration: 2, replicas: 3, updatedReplicas: 3, readyReplicas: 3 }
    const status = { ...counts, currentRevision: 'old', updateRevision: 'new', ...change }
    const set: ObjectOf<typeof StatefulSet> = {
      metadata,
      spec: { ...spec, replicas: 3, updateStrategy },
      status,
    }
    expect(isRolledOut(set)).toBe(expected)
  })

  test.each([
    [{ updatedNumberScheduled: 2, numberAvailable: 2 }, true],
    [{ updatedNumberScheduled: 1, numberAvailable: 2 }, false],
    [{ updatedNumberScheduled: 2 }, false],
    [{ desiredNumberScheduled: 0 }, true],
    [{ desiredNumberScheduled: 0, observedGeneration: undefined }, false],
  ])('a DaemonSet with %j: %s', (change, expected) => {
    const counts = {
      desiredNumberScheduled: 2,
      currentNumberScheduled: 2,
      numberMisscheduled: 0,
      numberReady: 2,
    }
    const set: ObjectOf<typeof DaemonSet> = {
      metadata,
      spec,
      status: { ...counts, observedGeneration: 2, ...change },
    }
    expect(isRolledOut(set)).toBe(expected)
  })

  test('what is absent has not rolled out, and a missing generation is named', () => {
    expect(isRolledOut<ObjectOf<typeof Deployment>>(null)).toBe(false)
    const deployment: ObjectOf<typeof Deployment> = { metadata: { ...metadata, generation: undefined } }
    expect(isRolledOut(deployment)).toBe(false)
    const withStatus = { ...deployment, status: { observedGeneration: 1 } } as typeof deployment
    expect(() => isRolledOut(withStatus)).toThrow('no metadata.generation')
  })
})

test.each([
  [{}, undefined],
  [{ Complete: 'False' }, undefined],
  [{ FailureTarget: 'True' }, undefined],
  [{ SuccessCriteriaMet: 'True', Complete: 'True' }, 'Complete'],
  [{ Complete: 'False', Failed: 'True' }, 'Failed'],
])('the outcome of a Job with %j is %s', (statuses, outcome) => {
  const conditions = Object.entries<string>(statuses).map(([type, status]) => ({ type, status }))
  const job: ObjectOf<typeof Job> = { metadata, status: { conditions } }
  expect(jobOutcome(job)).toBe(outcome)
})

test('a digest is the start of the SHA-256 of JSON with sorted members', () => {
  const expected = createHash('sha256')
    .update('{"a":[2,1],"b":{"c":"é","d":null}}')
    .digest('hex')
    .slice(0, 32)
  expect(digest({ b: { d: null, c: 'é' }, a: [2, 1], absent: undefined })).toBe(expected)
  expect(digest([1, 2])).not.toBe(digest([2, 1]))
})

test('base64 is that of UTF-8, there and back', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
    expect(toBase64(text)).toBe(Buffer.from(text).toString('base64'))
    expect(fromBase64(toBase64(text))).toBe(text)
  })
  fc.assert(property, { seed: 1, examples: [['\uFEFFa']] })
})

test.each(['hunter2!', '/w=='])('fromBase64 refuses %s without quoting it', (value) =>
  expect(() => fromBase64(value)).toThrow(/^fromBase64: the value is not UTF-8 text in base64$/),
)
