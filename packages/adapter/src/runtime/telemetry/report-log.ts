import { jsonEqual } from '@purekube/core'
import type { Effect } from '@purekube/core/internal/model'
import { descriptionOf, isWrite, patchOf } from '../../engine/writes/descriptions.js'
import type { Finished, Outcome, Reconcile, Report } from '../../engine/ports/reports.js'
import type { Clock } from '../../engine/ports/clock.js'
import type { Logger } from '../../engine/ports/logger.js'
import { LogSampler, RepeatBackoff } from './throttle.js'
import { brakeReason, effectFields, reconcileFields, type Fields } from './fields.js'

/** With the back-off between them, this many take seven seconds. */
const PERSISTENT_CONFLICTS = 4
const MOST_NO_OPS_TOLD = 100

/** Turns the engine's reports into log lines: every write, and as much of the trouble as anyone can read. */
export class ReportLog {
  private readonly identities = new WeakMap<Reconcile, Fields>()
  private readonly repeats: RepeatBackoff
  private readonly sampler: LogSampler
  private readonly noOpsTold = new Set<string>()

  constructor(
    private readonly logger: Logger,
    clock: Clock,
  ) {
    this.repeats = new RepeatBackoff(clock)
    this.sampler = new LogSampler(logger, clock)
  }

  hear(report: Report): void {
    switch (report.type) {
      case 'acted':
        if (report.outcome.type === 'success') this.acted(report.reconcile, report.effect)
        return
      case 'unanswered': {
        const { reconcile, query, failure } = report
        const more = { system: query.system, query: query.name, detail: failure.detail }
        return this.trouble('warn', 'a query failed', reconcile, failure, more)
      }
      case 'caught': {
        const { reconcile, failure } = report
        return this.trouble('warn', 'running a fallback', reconcile, failure, { detail: failure.detail })
      }
      case 'unchanged':
        return this.unchanged(report.reconcile, report.effect)
      case 'stuck': {
        const { reconcile, request, seconds } = report
        const cause = { message: `${request.name} has not answered for ${seconds} s` }
        const fix = 'give handle() a timeoutSeconds'
        return this.trouble('warn', 'a handler is stuck', reconcile, cause, { system: request.system, fix })
      }
      case 'notice': {
        const { reconcile, level, message, fields } = report
        if (!this.repeats.isDue(`${reconcile.loop.id} ${reconcile.key} ${message}`)) return
        return this.sampler.log({ level, message, fields: this.about(reconcile, fields) })
      }
      case 'braked':
        return report.holds === 1 ? this.braked(report.reconcile, report.outcome) : undefined
      case 'finished':
        return this.finished(report)
      case 'health': {
        const { subject, problem } = report
        return this.sampler.log(
          problem === undefined
            ? { level: 'info', message: 'working again', fields: { subject } }
            : { level: 'warn', message: 'not working', fields: { subject, error: problem } },
        )
      }
    }
  }

  flush(): void {
    this.sampler.flush()
  }

  private acted(reconcile: Reconcile, effect: Effect): void {
    const fields = this.about(reconcile, effectFields(reconcile.loop, effect))
    if (effect.type === 'event') this.logger.debug(fields, 'recorded an event')
    else if (effect.type === 'call') this.logger.info(fields, 'called')
    else if (jsonEqual(patchOf(effect), {})) this.logger.debug(fields, 'tested a guard')
    else this.logger.info(fields, 'wrote')
  }

  /** Said once for all objects of a kind, since the cause is in the code. */
  private unchanged(reconcile: Reconcile, effect: Effect): void {
    const fields = effectFields(reconcile.loop, effect)
    const topic = JSON.stringify([reconcile.loop.id, fields.kind, fields.fields])
    if (this.noOpsTold.has(topic) || this.noOpsTold.size >= MOST_NO_OPS_TOLD) return
    this.noOpsTold.add(topic)
    const fix = 'write these fields only when they differ, and spell them as the server stores them'
    this.logger.warn(this.about(reconcile, { ...fields, fix }), 'a write changed nothing')
  }

  private braked(reconcile: Reconcile, outcome: Outcome): void {
    const effects = reconcile.results.map(({ effect }) => effect).filter(({ type }) => type !== 'event')
    const latest = effects.findLast((effect) => !jsonEqual(patchOf(effect), {}))
    const about =
      'message' in outcome ? blame(reconcile, outcome) : latest && effectFields(reconcile.loop, latest)
    const fields = this.about(reconcile, { ...about, reason: brakeReason(reconcile, outcome) })
    this.sampler.log({ level: 'warn', message: 'a key does not come to rest, and is slowed down', fields })
  }

  private finished({ reconcile, outcome, attempts, retrySeconds }: Finished): void {
    if (outcome.type === 'failure') {
      const message = retrySeconds === undefined ? 'reconcile failed, and is not retried' : 'reconcile failed'
      this.trouble('error', message, reconcile, outcome, { detail: outcome.detail, attempts, retrySeconds })
    } else if (outcome.type === 'conflict') {
      this.logger.debug(this.about(reconcile, { ...blame(reconcile, outcome), attempts }), 'conflict')
      if (attempts < PERSISTENT_CONFLICTS) return
      const fix = fixFor(culprit(reconcile, outcome), outcome.message)
      this.trouble('warn', 'a conflict persists', reconcile, outcome, { fix, attempts, retrySeconds })
    }
  }

  private trouble(
    level: 'warn' | 'error',
    message: string,
    reconcile: Reconcile,
    cause: Cause,
    more: Fields,
  ): void {
    if (!this.repeats.isDue(`${reconcile.loop.id} ${reconcile.key} ${message} ${cause.message}`)) return
    this.sampler.log({
      level,
      message,
      fields: this.about(reconcile, { ...blame(reconcile, cause), ...more }),
    })
  }

  private about(reconcile: Reconcile, fields: Fields): Fields {
    let identity = this.identities.get(reconcile)
    if (identity === undefined) this.identities.set(reconcile, (identity = reconcileFields(reconcile)))
    return Object.assign({}, identity, fields)
  }
}

interface Cause {
  readonly message: string
}

const culprit = ({ results }: Reconcile, cause: Cause): Effect | undefined =>
  results.find(({ outcome }) => outcome === cause)?.effect

function blame(reconcile: Reconcile, cause: Cause): Fields {
  const effect = culprit(reconcile, cause)
  return { ...(effect && effectFields(reconcile.loop, effect)), error: cause.message }
}

function fixFor(effect: Effect | undefined, error: string): string | undefined {
  if (effect === undefined || !isWrite(effect)) return undefined
  const [verb] = descriptionOf(effect).verbs(effect)
  if (verb === 'patchStatus' && /not ?found|could not find/i.test(error))
    return `give the CRD of ${effect.target.kind} a status subresource`
  return verb === 'create' ? 'observe the object before creating it' : undefined
}
