import { describe, expect, test } from '@jest/globals'
import { fail, orElse, patch } from '@purekube/core'
import {
  addFinalizer,
  ask,
  call,
  childOf,
  create,
  diff,
  ensure,
  ensureStatus,
  get,
  hasFinalizer,
} from '@purekube/core'
import {
  independently,
  isTerminating,
  manages,
  remove,
  removeFinalizer,
  system,
  talksTo,
  writes,
} from '@purekube/core'
import { Service } from '@purekube/core/kinds/core'
import { at, ConfigMap, configMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'
import { model } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'
import { keep, outcomeOf, passes } from './support.js'

const FINALIZER = 'example.com/clean-up'
const lawOf = async (...args: Parameters<typeof outcomeOf>) => (await outcomeOf(...args))?.law

function* withTwo(key) {
  return { ...(yield* withChild(key)), second: yield* get(ConfigMap, { ...key, name: `${key.name}-2` }) }
}

test('a refused write is the headline, also where it breaks a rule of rest', async () => {
  const invalid = forWidgets(withChild, ({ widget, child }) =>
    widget ? keep(widget, child, { 'no key': '' }) : [],
  )
  const atRest = {
    'it has a child': (cluster) => cluster.list(ConfigMap).length === cluster.list(Widget).length,
  }
  const failure = await outcomeOf(invalid, { atRest })
  expect(failure?.law).toBe('noRefusedWrite')
  expect(failure?.message.split('\n')[0]).toMatch(/can never create ConfigMap a: .*no key/)
  expect(await lawOf(invalid, { atRest, laws: { emptyAtRest: false } })).toBe('it has a child')
})

test('a fight names both keys and the object', async () => {
  const sharing = forWidgets(
    function* (key) {
      return { widget: yield* get(Widget, key), shared: yield* get(ConfigMap, at('shared')) }
    },
    ({ widget, shared }) =>
      widget ? ensure(ConfigMap, shared, { metadata: at('shared'), data: { by: widget.metadata.name } }) : [],
  )
  const failure = await outcomeOf(sharing, { world: fc.constant({ objects: [widget('a'), widget('b')] }) })
  expect(failure?.law).toBe('noFight')
  expect(failure?.message).toMatch(
    /default\/[ab] .* fights with test default\/[ab] over ConfigMap default\/shared/,
  )
})

describe('nothingStuck', () => {
  const finalizing = (wants, releases) =>
    forWidgets(
      function* (key) {
        return { widget: yield* get(Widget, key), input: yield* get(ConfigMap, { ...key, name: 'input' }) }
      },
      ({ widget, input }) => {
        if (!widget) return []
        if (isTerminating(widget))
          return releases(widget, input) ? removeFinalizer(Widget, widget, FINALIZER) : []
        return wants(widget) ? addFinalizer(Widget, widget, FINALIZER) : []
      },
    )
  const always = () => true
  const isLarge = ({ spec }) => spec.size > 1

  test('a finalizer that is skipped once its feature is off', async () => {
    expect((await outcomeOf(finalizing(isLarge, isLarge)))?.message).toMatch(
      /"nothingStuck".*a fresh copy of it goes/,
    )
    await passes(finalizing(isLarge, always))
  })

  test('a finalizer that is never removed', async () => {
    expect((await outcomeOf(finalizing(always, () => false)))?.message).toContain(
      `nothing removes ${FINALIZER}`,
    )
  })

  test('a spec may hold its object on purpose', () => passes(finalizing(always, isLarge)))

  test('a clean-up that needs an input holds up the deletion of its namespace', async () => {
    const needy = finalizing(always, (_, input) => input !== null)
    const world = fc.constant({ objects: [widget('a'), configMap('input')] })
    expect((await outcomeOf(needy, { world, runs: 200 }))?.message).toMatch(
      /it goes if it alone is deleted[^]*deletes Namespace default/,
    )
    await passes(needy, { world, faults: { namespaceDeletion: false } })
  })
})

describe('nothingLeftBehind', () => {
  test('a clean-up that no finalizer waits for', async () => {
    const hopeful = forWidgets(withChild, ({ widget, child, key }) =>
      widget ? ensure(ConfigMap, child, { metadata: key }) : child ? [remove(ConfigMap, child)] : [],
    )
    expect(await lawOf(hopeful)).toBe('nothingLeftBehind')
  })

  test('what is always kept is no leak, unless noOrphans says so', async () => {
    const keeping = forWidgets(withChild, ({ widget, child, key }) =>
      widget ? ensure(ConfigMap, child, { metadata: key }) : [],
    )
    await passes(keeping)
    expect(await lawOf(keeping, { laws: { noOrphans: true } })).toBe('noOrphans')
  })

  test('a record in an outside system that is made before the finalizer', async () => {
    const Dns = system({
      name: 'dns',
      queries: { has: { input: t.string, answer: t.boolean } },
      commands: { add: { input: t.string }, drop: { input: t.string } },
    })
    const dns = model(Dns, () => ({ records: new Set(), log: [] as string[] }), {
      has: ({ records, log }, uid) => log.push(uid) > 0 && records.has(uid),
      add: ({ records }, uid) => records.add(uid),
      drop: ({ records }, uid) => records.delete(uid),
    })
    const registering = (mended) =>
      forWidgets(
        function* (key) {
          const widget = yield* get(Widget, key)
          return widget && { widget, has: yield* ask(Dns, 'has', widget.metadata.uid) }
        },
        (seen) => {
          if (!seen) return []
          const { widget, has } = seen
          const { uid } = widget.metadata
          if (isTerminating(widget))
            return hasFinalizer(widget, FINALIZER)
              ? [call(Dns, 'drop', uid), ...removeFinalizer(Widget, widget, FINALIZER)]
              : []
          const steps = [addFinalizer(Widget, widget, FINALIZER), has.right ? [] : [call(Dns, 'add', uid)]]
          return (mended ? steps : steps.reverse()).flat()
        },
        { uses: [writes(Widget, ['patch']), talksTo(Dns)] },
      )
    expect((await outcomeOf(registering(false), { models: [dns], runs: 200 }))?.message).toContain(
      'dns.records is left with 1 more',
    )
    await passes(registering(true), { models: [dns] })
  })
})

describe('recovers', () => {
  const pair = (secondIsDue) =>
    forWidgets(withTwo, ({ widget, child, second }) => {
      if (!widget) return []
      const data = { size: String(widget.spec.size) }
      const first = keep(widget, child, data)
      return [...first, ...(secondIsDue(first, second) ? keep(widget, second, data, '-2') : [])]
    })

  test('one write erases the evidence that the next is due', async () => {
    const failure = await outcomeOf(pair((first, second) => first.length > 0 || !second))
    expect(failure?.message).toMatch(
      /"recovers": data.size of ConfigMap default\/a-2 ends "\d", but "\d" without faults/,
    )
  })

  test('what is set once may rightly depend on timing', () =>
    passes(
      forWidgets(withChild, ({ widget, child }) =>
        widget && !child ? keep(widget, null, { first: String(widget.spec.size) }) : [],
      ),
    ))

  test('work may stay half done when a change tells the controller to stop', () =>
    passes(
      forWidgets(withTwo, ({ widget, child, second }) => {
        const data = { size: String(widget?.spec.size) }
        return widget && widget.spec.size > 1
          ? [...keep(widget, child, data), ...keep(widget, second, data, '-2')]
          : []
      }),
    ))
})

describe('noNeedlessDeletion: a stale view of a second kind', () => {
  const pruning = ({ fresh = false, makes = false }) =>
    forWidgets(
      function* (key) {
        return { ...(yield* withChild(key)), user: yield* get(Service, at('user'), { fresh }) }
      },
      ({ key, widget, child, user }) => {
        if (child) return user ? [] : [remove(ConfigMap, child)]
        return makes && widget?.spec.size === 2 ? [create(ConfigMap, { metadata: key })] : []
      },
      { uses: [writes(Widget, []), writes(Service, []), manages(ConfigMap)] },
    )
  const user = { apiVersion: 'v1', kind: 'Service', metadata: at('user'), spec: { ports: [{ port: 80 }] } }
  const options = {
    world: fc.constant({ objects: [widget('a')] }),
    editable: [],
    changes: { 'it comes into use': (cluster) => cluster.create(user) && cluster.create(configMap('a')) },
  }

  test("loses another's object", async () => {
    expect((await outcomeOf(pruning({}), options))?.message).toMatch(
      /"noNeedlessDeletion".* deletes ConfigMap default\/a 1 time/,
    )
    await passes(pruning({ fresh: true }), options)
  })

  test('does no harm to what the controller makes again', () =>
    passes(pruning({ makes: true }), {
      ...options,
      changes: {
        'it comes into use': (cluster) =>
          cluster.create(user) && cluster.patch(Widget, at('a'), { spec: { size: 2 } }),
      },
    }))
})

test('sameAsFaultFree allows for allocated addresses, and for races with the garbage collector', async () => {
  const serving = forWidgets(
    function* (key) {
      return { ...(yield* withChild(key)), service: yield* get(Service, key) }
    },
    ({ widget, child, service }) =>
      widget
        ? [
            ...independently([
              service
                ? []
                : [create(Service, { metadata: childOf(Widget, widget), spec: { ports: [{ port: 80 }] } })],
              keep(widget, child, {
                address: service?.spec?.clusterIP ?? '',
                uid: btoa(widget.metadata.uid),
              }),
            ]),
            ...ensureStatus(Widget, widget, { note: String(widget.spec.size) }),
          ]
        : [],
    { uses: [writes(Widget, ['patchStatus']), manages(ConfigMap), manages(Service)] },
  )
  await passes(serving, { laws: { sameAsFaultFree: true } })
  const counting = forWidgets(withChild, ({ widget, child }) =>
    widget && !child ? [...keep(widget, null, {}), ...ensureStatus(Widget, widget, { note: 'made' })] : [],
  )
  expect((await outcomeOf(counting, { laws: { sameAsFaultFree: true } }))?.message).toContain(
    'status.note of Widget default/a ends absent',
  )
})

test('sameAsFreshInstall: a field that is never taken away', async () => {
  const world = fc
    .option(fc.constant('g'), { nil: undefined, freq: 2 })
    .map((group) => ({ objects: [widget('a', { size: 1, group })] }))
  const copying = (removes) =>
    forWidgets(withChild, ({ widget, child }) => {
      const data = widget?.spec.group ? { group: widget.spec.group } : {}
      if (!widget || (child && !removes && !widget.spec.group)) return []
      return keep(widget, child, diff(child?.data ?? {}, data))
    })
  const options = { world, laws: { sameAsFreshInstall: true } }
  expect((await outcomeOf(copying(false), options))?.message).toContain(
    'data.group of ConfigMap default/a ends "g", but absent after a fresh install',
  )
  await passes(copying(true), options)
})

describe('a correct controller raises no alarm', () => {
  test('if a fallback records a failure', () =>
    passes(
      forWidgets(withChild, ({ widget, child }) => {
        if (!widget) return []
        const work = keep(widget, child, { size: String(widget.spec.size) })
        const note = patch(Widget, widget, { metadata: { annotations: { retried: 'yes' } } })
        return work.length > 0 ? orElse(work, () => [note, fail('again')]) : []
      }),
    ))

  test('if its scenario keeps the state of a model in a closure', () => {
    const Bell = system({ name: 'bell', commands: { ring: { input: t.string } } })
    let rung = new Set()
    const bell = model(Bell, () => (rung = new Set()), { ring: (state, uid) => state.add(uid) })
    const ringing = forWidgets(
      withChild,
      ({ widget }) => {
        const note = widget?.metadata.uid
        return widget && widget.status?.note !== note
          ? [call(Bell, 'ring', note), ...ensureStatus(Widget, widget, { note })]
          : []
      },
      { uses: [writes(Widget, ['patchStatus']), manages(ConfigMap), talksTo(Bell)] },
    )
    const hasRung = (cluster) => cluster.list(Widget).every(({ metadata }) => rung.has(metadata.uid))
    return passes(ringing, { models: [bell], atRest: { hasRung } })
  })

  test('if a neighbour knows of one namespace only', () => {
    const noting = (cluster) => {
      for (const { metadata, spec } of cluster.list(Widget))
        cluster.patchStatus(Widget, { name: metadata.name }, { note: String(spec.size) })
    }
    const mirroring = forWidgets(withChild, ({ widget, child }) => (widget ? keep(widget, child, {}) : []))
    return passes(mirroring, { neighbours: { noting }, maxPasses: 4 })
  })
})
