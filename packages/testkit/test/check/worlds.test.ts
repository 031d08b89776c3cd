import { describe, expect, test } from '@jest/globals'
import {
  childOf,
  ensure,
  fail,
  get,
  integer,
  kind,
  list,
  manages,
  optional,
  reads,
  struct,
} from '@purekube/core'
import { call, controller, ensureStatus, jsonEqual, system, talksTo, writesStatus } from '@purekube/core'
import { PersistentVolumeClaim } from '@purekube/core/kinds/core'
import { at, ConfigMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'
import { arbitraryObjects, check, model } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'
import { keep, outcomeOf, passes } from './support.js'

const mirroring = forWidgets(withChild, ({ widget, child }) =>
  widget ? keep(widget, child, { size: String(widget.spec.size) }) : [],
)

describe('long names', () => {
  const labelling = (labelOf) =>
    forWidgets(withChild, ({ widget, child }) => {
      const label = widget && labelOf(widget.metadata.name)
      if (!label) return widget ? [fail('the name is too long')] : []
      return ensure(ConfigMap, child, { metadata: { ...childOf(Widget, widget), labels: { label } } })
    })

  test('find a name that no longer fits with its suffix', async () => {
    const suffixed = labelling((name) => `${name}-config`)
    expect((await outcomeOf(suffixed))?.message).toMatch(
      /"noRefusedWrite": test default\/\(61 x's\)-a can never create/,
    )
    await passes(suffixed, { faults: { longNames: false } })
  })

  test('may be turned down, and are not held to rules that know the name', () =>
    passes(
      labelling((name) => name.length < 50 && name),
      {
        atRest: {
          named: (cluster) => cluster.list(Widget).every(() => cluster.get(ConfigMap, at('a')) !== null),
        },
      },
    ))
})

describe('namesakes', () => {
  test('find an outside name that forgets its namespace, and do not mislead a rule about a model', async () => {
    const Dns = system({
      name: 'dns',
      commands: { put: { input: struct({ id: t.string, namespace: t.string }) } },
    })
    const dns = model(Dns, () => new Map(), {
      put: (records, { id, namespace }) => records.set(id, namespace),
    })
    const publishing = (idOf) =>
      forWidgets(
        (key) => get(Widget, key),
        (widget) =>
          widget && !widget.status?.note
            ? [
                call(Dns, 'put', { id: idOf(widget.metadata), namespace: widget.metadata.namespace }),
                ...ensureStatus(Widget, widget, { note: 'put' }),
              ]
            : [],
        { uses: [writesStatus(Widget), talksTo(Dns)] },
      )
    const options = (idOf) => ({
      models: [dns],
      editable: [],
      faults: { longNames: false },
      atRest: {
        'each has its record': (cluster) =>
          cluster
            .list(Widget)
            .every(({ metadata }) => cluster.stateOf(dns).get(idOf(metadata)) === metadata.namespace),
        // Sparing the renamed namesakes of a control run makes sure that this is not what saves the rule.
        'no record is foreign': (cluster) =>
          [...cluster.stateOf(dns)].every(
            ([id, namespace]) =>
              id.includes('x-') ||
              cluster.list(Widget).some(({ metadata }) => metadata.namespace === namespace),
          ),
      },
    })
    const [bare, full] = [({ name }) => name, ({ name, namespace }) => `${name}.${namespace}`]
    expect((await outcomeOf(publishing(bare), options(bare)))?.law).toBe('each has its record')
    await passes(publishing(full), options(full))
  })

  test('find a list that forgets its namespace', async () => {
    const counting = (everywhere) =>
      forWidgets(
        function* (key) {
          const selector = { matchLabels: { of: key.name } }
          return {
            ...(yield* withChild(key)),
            all: yield* list(ConfigMap, { selector, ...(everywhere || { namespace: key.namespace }) }),
          }
        },
        ({ widget, child, all, key }) =>
          widget
            ? [
                ...ensure(ConfigMap, child, {
                  metadata: { ...childOf(Widget, widget), labels: { of: key.name } },
                }),
                ...ensureStatus(Widget, widget, { note: String(all.length) }),
              ]
            : [],
      )
    const options = {
      atRest: { one: (cluster) => cluster.list(Widget).every(({ status }) => status.note === '1') },
      faults: { longNames: false },
    }
    expect(
      (await outcomeOf(counting(true), options))?.world.objects.map(({ metadata }) => metadata.namespace),
    ).toEqual(['default', 'default-2'])
    await passes(counting(false), options)
  })

  test('are hidden from rules that assume one namespace', () =>
    passes(mirroring, {
      runs: 80,
      atRest: {
        'at most one': (cluster) => cluster.list(ConfigMap).length <= 1,
        'found by name alone': (cluster) =>
          cluster
            .list(Widget)
            .every(
              ({ metadata, spec }) =>
                cluster.list(ConfigMap).find((one) => one.metadata.name === metadata.name).data.size ===
                String(spec.size),
            ),
      },
    }))

  test('are no finding where any second object would be as bad', () =>
    passes(
      forWidgets(
        function* (key) {
          return { widget: yield* get(Widget, key), only: yield* get(ConfigMap, at('only')) }
        },
        ({ widget, only }) =>
          widget ? ensure(ConfigMap, only, { metadata: at('only'), data: { uid: widget.metadata.uid } }) : [],
      ),
      { runs: 20, maxPasses: 10 },
    ))
})

test('respelling finds a quantity that is compared as text', async () => {
  const claiming = forWidgets(
    function* (key) {
      return { widget: yield* get(Widget, key), claim: yield* get(PersistentVolumeClaim, key) }
    },
    ({ widget, claim }) =>
      widget
        ? ensure(
            PersistentVolumeClaim,
            claim?.spec?.resources?.requests?.storage === widget.spec.group ? claim : null,
            {
              metadata: childOf(Widget, widget),
              spec: {
                accessModes: ['ReadWriteOnce'],
                resources: { requests: { storage: widget.spec.group } },
              },
            },
          )
        : [],
    { uses: [reads(Widget), manages(PersistentVolumeClaim)] },
  )
  const options = { world: fc.constant({ objects: [widget('a', { size: 1, group: '1Gi' })] }), editable: [] }
  expect((await outcomeOf(claiming, options))?.world.objects[0].spec.group).toBe('1024Mi')
  await passes(claiming, { ...options, faults: { respelling: false } })
})

describe('edits of one field', () => {
  const fields = Object.fromEntries([...'abcdefgh'].map((name) => [name, optional(t.string)]))
  const Wide = kind({
    apiVersion: 'example.com/v1',
    kind: 'Wide',
    plural: 'wides',
    scope: 'Namespaced',
    codec: struct({ spec: struct({ size: integer, ...fields }) }),
  })

  test('find a field that is not compared, and the report shows that field alone', async () => {
    const careless = controller({
      name: 'careless',
      for: Wide,
      uses: () => [reads(Wide), manages(ConfigMap)],
      *observe(key) {
        return { wide: yield* get(Wide, key), child: yield* get(ConfigMap, key) }
      },
      reconcile: ({ wide, child }) =>
        !wide || (child && jsonEqual({ ...JSON.parse(child.data.spec), h: 0 }, { ...wide.spec, h: 0 }))
          ? []
          : ensure(ConfigMap, child, {
              metadata: childOf(Wide, wide),
              data: { spec: JSON.stringify(wide.spec) },
            }),
    })
    const failure = await outcomeOf(careless, {
      world: arbitraryObjects(Wide).map((objects) => ({ objects })),
      editable: [Wide],
      runs: 200,
      shrink: true,
      atRest: {
        copied: (cluster) =>
          cluster
            .list(Wide)
            .every(({ metadata, spec }) =>
              jsonEqual(JSON.parse(cluster.get(ConfigMap, metadata).data.spec), spec),
            ),
      },
    })
    expect(failure?.world.objects).toHaveLength(1)
    expect(failure?.message).toMatch(/someone\n +changes Wide \S+: spec\.h: /)
    expect(failure?.message).not.toMatch(/someone\n +creates/)
  })

  test('stay within what the arbitrary can draw', async () => {
    const world = fc.nat(1000).map((size) => ({ objects: [widget('a', { size, group: String(size) })] }))
    const invariants = {
      alike: (cluster) => cluster.list(Widget).every(({ spec }) => spec.group === String(spec.size)),
    }
    const { faults } = await check(mirroring, { world, invariants, seed: 1, runs: 30 })
    expect(faults.edit).toBeGreaterThan(10)
  })
})
