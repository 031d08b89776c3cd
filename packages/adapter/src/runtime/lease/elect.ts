import { isLeft } from 'fp-ts/lib/Either.js'
import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import { InputError } from '../../engine/errors.js'
import { type ApiError, type ApiRequest, type ApiServer, hasCode } from '../../engine/ports/api-server.js'
import type { Cancel, Clock } from '../../engine/ports/clock.js'
import type { Logger } from '../../engine/ports/logger.js'
import { type Candidate, holderOf } from './record.js'
import { hasEnded, initial, type Input, JITTER, leads, type State, step } from './step.js'

type CandidateOptions = Partial<Candidate> & Pick<Candidate, 'namespace' | 'name'>

export interface ElectOptions extends CandidateOptions {
  readonly server: ApiServer
  readonly clock: Clock
  readonly logger: Logger
  /** Called at most once, and never before `elect` returns. */
  onAcquired(): void
  /** Called at most once, and not for a release. The election is then over. */
  onLost(): void
}

export interface Election {
  /** Read from the clock, so it is right at once after a freeze, before any timer has fired. */
  isLeader(): boolean
  /** Stops campaigning, and gives the lease up if it is held. It tries for half of `renewSeconds`, and never rejects. */
  release(): Promise<void>
}

const WARNING_INTERVAL_MILLISECONDS = 60_000

/** Fills in the defaults, and refuses timings that could let two lead at once. */
export function candidateOf(options: CandidateOptions): Candidate {
  const { namespace, name, identity = `${hostname()}_${randomUUID()}`, leaseSeconds = 15 } = options
  const { renewSeconds = (leaseSeconds * 2) / 3, retrySeconds = renewSeconds / 5 } = options
  if (!(leaseSeconds > renewSeconds && renewSeconds > retrySeconds * (1 + JITTER) && retrySeconds > 0))
    throw new InputError(
      `leader election needs leaseSeconds > renewSeconds > ${1 + JITTER} × retrySeconds > 0, ` +
        `not ${leaseSeconds}, ${renewSeconds} and ${retrySeconds}`,
    )
  if (identity === '') throw new InputError('leader election needs an identity that is not empty')
  return { namespace, name, identity, leaseSeconds, renewSeconds, retrySeconds }
}

function fixFor({ namespace }: Candidate, error: ApiError): string | undefined {
  if (hasCode(error, 403))
    return `grant get, create and update on leases.coordination.k8s.io in namespace ${namespace}`
  if (hasCode(error, 404)) return `create namespace ${namespace}, or choose another for the lease`
  return undefined
}

/** A lost race and a lease that is not there yet are part of an election. */
const isRoutine = (request: ApiRequest, error: ApiError): boolean =>
  hasCode(error, 409) || (hasCode(error, 404) && request.verb !== 'create')

/** Campaigns for a Lease by client-go's rules, so a Go replica with the same lease name is excluded too. */
export function elect(options: ElectOptions): Election {
  const { server, clock, logger } = options
  const candidate = candidateOf(options)
  const fields = { lease: `${candidate.namespace}/${candidate.name}`, identity: candidate.identity }
  const warnedAt = new Map<string | undefined, number>()
  let state = initial
  let cancelWake: Cancel | undefined
  let onEnded: () => void
  const ended = new Promise<void>((resolve) => (onEnded = resolve))

  function warn(error: ApiError): void {
    const fix = fixFor(candidate, error)
    if (clock.elapsed() - (warnedAt.get(fix) ?? -Infinity) < WARNING_INTERVAL_MILLISECONDS) return
    warnedAt.set(fix, clock.elapsed())
    logger.warn({ ...fields, error: error.message, fix }, 'cannot read or write the lease')
  }

  async function perform(pending: NonNullable<State['pending']>): Promise<void> {
    const result = await server.send(pending.request)()
    if (isLeft(result) && !isRoutine(pending.request, result.left) && !hasEnded(state)) warn(result.left)
    if (state.pending === pending) advance({ type: 'reply', result })
  }

  function announce(before: State, after: State): void {
    const holder = holderOf(after.seen?.lease)
    if (after.phase === 'standby' && holder !== holderOf(before.seen?.lease) && holder !== '')
      logger.info({ ...fields, holder }, 'standing by')
    if (after.phase === before.phase) return
    if (after.phase === 'leader') {
      logger.info(fields, 'acquired the lease')
      options.onAcquired()
    } else if (after.phase === 'lost') {
      logger.error({ ...fields, holder }, 'lost the lease')
      options.onLost()
    } else if (after.phase === 'released' && before.phase === 'releasing') {
      if (holder === candidate.identity) logger.warn(fields, 'could not release the lease, so it will expire')
      else if (holder === '' && after.seen) logger.info(fields, 'released the lease')
    }
  }

  function advance(input: Input): void {
    const before = state
    const elapsed = clock.elapsed()
    state = step(candidate, before, input, { now: clock.now(), elapsed, random: clock.random() })
    cancelWake?.()
    if (hasEnded(state)) onEnded()
    else cancelWake = clock.after(Math.max(0, state.wakeAt - elapsed), () => advance({ type: 'wake' }))
    if (state.pending !== undefined && state.pending !== before.pending) void perform(state.pending)
    announce(before, state)
  }

  advance({ type: 'wake' })
  return {
    isLeader: () => leads(state, clock.elapsed()),
    release() {
      advance({ type: 'release' })
      return ended
    },
  }
}
