import { describe, expect, test } from '@jest/globals'
import * as k from '@purekube/core'
import { DaemonSet, Deployment, StatefulSet } from '@purekube/core/kinds/apps'
import { Job } from '@purekube/core/kinds/batch'
import * as core from '@purekube/core/kinds/core'
import { Ingress } from '@purekube/core/kinds/networking'
import { check, deriveScenario } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'
import { differingFields } from '../../src/scenario/fields.js'

const App = k.kind({
  apiVersion: 'example.com/v1',
  kind: 'App',
  plural: 'apps',
  scope: 'Namespaced',
  codec: k.struct({
    spec: k.struct({
      image: t.string,
      secretName: t.string,
      replicas: k.optional(k.field(k.integer, { minimum: 1, maximum: 2 })),
      mode: k.optional(t.keyof({ Fast: null, Safe: null })),
    }),
    status: k.optional(k.struct({ ready: t.boolean })),
  }),
  crd: {},
})

const using = (...uses) =>
  k.controller({
    name: 'apps',
    for: App,
    uses: () => [k.writesStatus(App), ...uses],
    *observe(key) {
      const app = yield* k.get(App, key)
      return { app, secret: app && (yield* k.get(core.Secret, { ...key, name: app.spec.secretName })) }
    },
    reconcile({ app, secret }) {
      if (app === null) return []
      return secret ? k.ensureStatus(App, app, { ready: true }) : [k.fail('no Secret')]
    },
  })

const worldsOf = (controller, options = {}) =>
  fc
    .sample(deriveScenario(controller, options).world, { seed: 1, numRuns: 200 })
    .map(({ objects }) => objects)

describe('worlds from codecs', () => {
  test('hold what others write, and neither children nor our status', () => {
    const apps = using(k.reads(core.Secret), k.manages(Deployment), k.reads(core.Pod))
    const objects = worldsOf(apps).flat()
    expect(new Set(objects.map(({ kind }) => kind))).toEqual(new Set(['App', 'Secret']))
    expect(objects.filter((object) => 'status' in object)).toEqual([])
    for (const { spec } of objects.filter(({ kind }) => kind === 'App'))
      expect(spec.image).toMatch(/^example.com\/app:\d$/)
    expect(Object.keys(deriveScenario(apps).neighbours)).toContain('deploymentController')
    expect(deriveScenario(using(k.reads(Deployment))).neighbours).toEqual({})
  })

  test('have references that resolve and others that do not, and a fail is no finding', async () => {
    const apps = using(k.reads(core.Secret))
    const options = { ...deriveScenario(apps), seed: 1, runs: 15 }
    expect((await check(apps, options)).actions['patchStatus App']).toBeGreaterThan(0)
    await expect(check(apps, { ...options, allowedAtRest: undefined, shrink: false })).rejects.toThrow(
      'no Secret',
    )
  })

  const { ConfigMap, Namespace, Node, PersistentVolumeClaim, Pod, Service, ServiceAccount } = core
  const kinds = [ConfigMap, Namespace, Node, PersistentVolumeClaim, Pod, Service, ServiceAccount]
  test('have objects of the common built-in kinds', () => {
    const all = [...kinds, DaemonSet, Deployment, StatefulSet, Job, Ingress]
    const { world } = deriveScenario(using(...all.map((kind) => k.reads(kind))))
    const drawn = fc.sample(world, { seed: 1, numRuns: 10 }).flatMap(({ objects }) => objects)
    expect(new Set(drawn.map(({ kind }) => kind))).toEqual(new Set([App, ...all].map(({ kind }) => kind)))
  })

  test('follow a narrow codec, and what uses watches', () => {
    const codec = k.struct({ data: k.struct({ url: t.string }) })
    const Settings = k.kind({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      plural: 'configmaps',
      scope: 'Namespaced',
      codec,
    })
    const use = k.reads(Settings, {
      namespaces: ['ops'],
      watchNames: ['main'],
      selector: { matchLabels: { x: 'y' } },
    })
    const found = worldsOf(using(use))
      .flat()
      .filter(({ kind }) => kind === 'ConfigMap')
    expect(found.length).toBeGreaterThan(0)
    for (const object of found) {
      expect(object.metadata).toMatchObject({ name: 'main', namespace: 'ops', labels: { x: 'y' } })
      expect(object.data.url).toMatch(/^https:/)
    }
  })
})

test('worlds from manifests are subsets, with one field changed to what could be stored', () => {
  const app = (name, spec) => ({
    apiVersion: 'example.com/v1',
    kind: 'App',
    metadata: { name, namespace: 'n' },
    spec,
  })
  const manifests = [
    app('a', { image: 'web:1', secretName: 'key', replicas: 2 }),
    app('b', { image: 'db:7', secretName: 'key' }),
  ]
  const worlds = worldsOf(using(k.reads(core.Secret)), { manifests })
  expect(new Set(worlds.map(({ length }) => length))).toEqual(new Set([0, 1, 2]))
  const changes = worlds
    .flat()
    .filter(({ metadata }) => metadata.name === 'a')
    .map((one) =>
      differingFields(one, manifests[0])
        .map(([, name]) => `${name}=${one.spec[name]}`)
        .join(),
    )
  expect([...new Set(changes)].sort()).toEqual([
    '',
    'image=db:7',
    'image=web:2',
    'mode=Fast',
    'mode=Safe',
    'replicas=1',
    'replicas=undefined',
    'secretName=keys',
  ])
})
