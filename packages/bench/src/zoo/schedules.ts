// Bugs that stop a schedule for good.
import {
  call,
  childOf,
  controller,
  create,
  fail,
  field,
  formatKey,
  get,
  integer,
  manages,
} from '@purekube/core'
import {
  now,
  optional,
  ownedBy,
  patchStatus,
  remove,
  requeueAfter,
  struct,
  system,
  talksTo,
} from '@purekube/core'
import { timestamp, writesStatus } from '@purekube/core'
import * as t from 'io-ts'
import { ownKind, worldOf } from './operators.js'
import type { Pattern } from './pattern.js'
import { childrenOf, each } from './rules.js'

const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE

const status = optional(struct({ lastRun: optional(t.string) }))

const Cron = ownKind(
  'Cron',
  struct({ spec: struct({ everyMinutes: field(integer, { minimum: 5, maximum: 60 }) }), status }),
)

/** It starts each run once, however often it is told to. */
const Runner = system({ name: 'runner', commands: { start: { input: t.string } } })

export const missedStarts: Pattern = {
  name: 'after too many missed starts, a schedule gives up',
  source: 'https://github.com/kubernetes/kubernetes/issues/42649',
  scenario: { world: worldOf(Cron) },
  rules: {
    atRest: {
      'each Cron has run within two of its periods': each(
        Cron,
        (cron, cluster) =>
          cluster.now - Date.parse(cron.status?.lastRun ?? '') <= 2 * cron.spec.everyMinutes * MINUTE,
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'missed-starts',
      for: Cron,
      uses: () => [writesStatus(Cron), talksTo(Runner)],
      *observe(key) {
        return { cron: yield* get(Cron, key), time: yield* now() }
      },
      reconcile({ cron, time }) {
        if (cron === null) return []
        const period = cron.spec.everyMinutes * MINUTE
        const latest = time - (time % period)
        const lastRun = cron.status?.lastRun
        const missed = lastRun === undefined ? 1 : (latest - Date.parse(lastRun)) / period
        if (missed <= 0) return [requeueAfter(Math.ceil((latest + period - time) / 1000))]
        if (missed > 100 && !mended) return [fail('too many missed start times')]
        return [
          call(Runner, 'start', `${formatKey(cron.metadata)} ${timestamp(latest)}`),
          patchStatus(Cron, cron, { lastRun: timestamp(latest) }),
        ]
      },
    }),
}

const Daily = ownKind('DailyBackup', struct({ status }))
const Backup = ownKind('Backup', struct({}))

export const alreadyExists: Pattern = {
  name: 'a run that was created but not recorded is created again for ever',
  source: 'https://github.com/cloudnative-pg/cloudnative-pg/pull/10612',
  scenario: { world: worldOf(Daily), editable: [Daily] },
  rules: {
    atRest: {
      'each DailyBackup has a Backup of the last two days': each(Daily, (daily, cluster) =>
        childrenOf(cluster, Backup, daily).some(
          ({ metadata }) => cluster.now - Date.parse(metadata.creationTimestamp ?? '') <= 2 * DAY,
        ),
      ),
    },
  },
  controller: (mended) =>
    controller({
      name: 'already-exists',
      for: Daily,
      uses: () => [writesStatus(Daily), manages(Backup)],
      *observe(key) {
        const daily = yield* get(Daily, key)
        return daily && { daily, backups: yield* ownedBy(Backup, daily), time: yield* now() }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { daily, backups, time } = seen
        const lastRun = daily.status?.lastRun
        const due =
          lastRun === undefined
            ? Date.parse(daily.metadata.creationTimestamp ?? '')
            : Date.parse(lastRun) + DAY
        if (time < due) return [requeueAfter(Math.ceil((due - time) / 1000))]
        const name = `${daily.metadata.name}-${due / 1000}`
        const made = mended ? backups.find(({ metadata }) => metadata.name === name) : undefined
        const older = backups.filter(({ metadata }) => metadata.name !== name)
        return [
          ...(made ? [] : [create(Backup, { metadata: childOf(Daily, daily, { name }) })]),
          ...older.map((backup) => remove(Backup, backup)),
          patchStatus(Daily, daily, { lastRun: made?.metadata.creationTimestamp ?? timestamp(time) }),
        ]
      },
    }),
}
