// Bugs that show when a plan is cut short.
import {
  controller,
  ensure,
  fail,
  get,
  isControlledBy,
  manages,
  patchStatus,
  reads,
  remove,
  writesStatus,
} from '@purekube/core'
import type { Key, Observation, Plan } from '@purekube/core'
import { each } from './rules.js'
import { App, app, oneApp, ownedBy, Part, part, sizes, type Pattern } from './pattern.js'

interface TwoParts {
  readonly owner: App | null
  readonly config: Part | null
  readonly workload: Part | null
}

function* observe(key: Key): Observation<TwoParts> {
  // Fresh, so that a stale view is not what gets caught here.
  return {
    config: yield* get(Part, { ...key, name: 'config' }, { fresh: true }),
    workload: yield* get(Part, { ...key, name: 'workload' }, { fresh: true }),
    owner: yield* get(App, key, { fresh: true }),
  }
}

const sized = (owner: App, name: string, found: Part | null): Plan =>
  found && !isControlledBy(found, owner)
    ? []
    : ensure(Part, found, { metadata: ownedBy(owner, name), data: { size: String(owner.spec.size) } })

const bothParts: Pattern['rules'] = {
  atRest: {
    'each App has its config and its workload, of its size': each(App, ({ metadata, spec }, cluster) =>
      ['config', 'workload'].every(
        (name) => cluster.get(Part, { ...metadata, name })?.data?.size === String(spec.size),
      ),
    ),
  },
}

export const erasedEvidence: Pattern = {
  name: 'one write erases the evidence that the next is due',
  source: 'https://github.com/konpyutaika/nifikop/issues/49',
  scenario: { world: oneApp, editable: [App] },
  rules: bothParts,
  controller: (mended) =>
    controller({
      name: 'erased-evidence',
      for: App,
      uses: () => [reads(App), manages(Part)],
      observe,
      reconcile({ owner, config, workload }) {
        if (owner === null) return []
        const reconfigure = sized(owner, 'config', config)
        const restartIsDue = mended || workload === null || reconfigure.length > 0
        return [...reconfigure, ...(restartIsDue ? sized(owner, 'workload', workload) : [])]
      },
    }),
}

export const createAndAlso: Pattern = {
  name: '"if A is missing, create A and also do B"',
  source: 'https://github.com/konpyutaika/nifikop/issues/79',
  scenario: { world: oneApp, editable: [App] },
  rules: bothParts,
  controller: (mended) =>
    controller({
      name: 'create-and-also',
      for: App,
      uses: () => [reads(App), manages(Part)],
      observe,
      reconcile({ owner, config, workload }) {
        if (owner === null) return []
        const skipWorkload = !mended && config !== null && workload === null
        return [
          ...sized(owner, 'config', config),
          ...(skipWorkload ? [] : sized(owner, 'workload', workload)),
        ]
      },
    }),
}

export const actThenRecord: Pattern = {
  name: 'act, then record the phase, with absence an error',
  source: 'https://github.com/Orange-OpenSource/casskop/issues/370',
  scenario: { world: sizes.map((size) => ({ objects: [app(size), part('workload')] })), editable: [] },
  rules: { atRest: { 'each App is retired': each(App, ({ status }) => status?.phase === 'Retired') } },
  controller: (mended) =>
    controller({
      name: 'act-then-record',
      for: App,
      uses: () => [writesStatus(App), manages(Part)],
      observe,
      reconcile({ owner, workload }) {
        if (owner === null || owner.status?.phase === 'Retired') return []
        const record = patchStatus(App, owner, { phase: 'Retired' })
        if (workload !== null) return [remove(Part, workload), record]
        return mended ? [record] : [fail('the workload to retire is missing')]
      },
    }),
}
