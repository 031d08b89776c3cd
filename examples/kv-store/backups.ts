import { applyAll, applyStatus, controller, findCondition, get, isTerminating } from '@purekube/core'
import { jobOutcome, manages, now, only, ownedBy, reads, withCondition, writesStatus } from '@purekube/core'
import { Job } from '@purekube/core/kinds/batch'
import { jobFor } from './children.js'
import { Backup, Store } from './kinds.js'

const Run = only(Job, { status: { conditions: true } })

export const backups = controller({
  name: 'backups',
  for: Backup,
  uses: () => [writesStatus(Backup), reads(Store), manages(Run)],
  *observe(key) {
    const backup = yield* get(Backup, key)
    if (backup === null || isTerminating(backup)) return null
    const store = yield* get(Store, { ...key, name: backup.spec.store })
    return { backup, store, jobs: yield* ownedBy(Run, backup), time: yield* now() }
  },
  reconcile(seen) {
    // A backup that has ended is not taken again, even if its Job is deleted.
    if (seen === null || findCondition(seen.backup.status?.conditions, 'Ended')?.status === 'True') return []
    const { backup, store, jobs, time } = seen
    const outcome = jobOutcome(jobs[0] ?? null)
    const reason = outcome ?? (store ? 'Running' : 'NoStore')
    const conditions = withCondition(backup, { type: 'Ended', status: outcome !== undefined, reason }, time)
    const run = store ? applyAll(Run, jobs, [jobFor(backup, store)], { createOnly: { spec: true } }) : []
    return [...run, ...applyStatus(Backup, backup, { conditions })]
  },
})
