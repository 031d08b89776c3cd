import { type Either, left, right } from 'fp-ts/lib/Either.js'
import type { ApiError } from '../../engine/ports/api-server.js'
import type { Access, Keyring } from '../credentials/keyring.js'
import type { Endpoint } from './endpoint.js'
import { type Call, CANCELLED, exchange, type Outcome, type Report } from './exchange.js'
import { causeOf, networkError, parseJson, statusError } from './failures.js'
import { Pool, POOL_SIZE, Turnstile } from './pool.js'

const MOST_RETRIES = 10
const LONGEST_RETRY_AFTER_SECONDS = 60

function secondsToWait(code: number, retryAfter: string | undefined): number | undefined {
  if ((code !== 429 && code < 500) || retryAfter === undefined) return undefined
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.min(seconds, LONGEST_RETRY_AFTER_SECONDS))
}

const pause = (call: Call, seconds: number): Promise<void> =>
  new Promise((resolve) => {
    const timer = setTimeout(resolve, call.cancelled ? 0 : seconds * 1000)
    call.interrupt = () => {
      clearTimeout(timer)
      resolve()
    }
  })

export function cancel(call: Call): void {
  call.cancelled = true
  call.interrupt?.()
}

/** Carries calls to one server, and decides which of them go again. */
export class Transport {
  private readonly calls = new Set<Call>()
  private readonly turnstile = new Turnstile(POOL_SIZE)
  private pool: Pool | undefined
  private closed = false

  constructor(
    readonly endpoint: Endpoint,
    private readonly keyring: Keyring,
    private readonly report: Report,
  ) {}

  /** Gives the body of a successful reply, and never rejects. */
  async perform(call: Call): Promise<Either<ApiError, string>> {
    const pooled = call.stream === undefined
    call.cancelled ||= this.closed
    this.calls.add(call)
    // A call keeps its place while it waits to go again, which eases the load on a server that asked for that.
    const turn = pooled ? this.turnstile.enter() : undefined
    if (turn !== undefined) await turn
    const outcome = await this.persist(call)
    if (pooled) this.turnstile.leave()
    this.calls.delete(call)

    if (outcome.code === undefined) return left(networkError(this.endpoint.label, outcome.cause))
    if (outcome.code >= 200 && outcome.code < 300) return right(outcome.text)
    return left(statusError(outcome.code, parseJson(outcome.text), outcome.text))
  }

  close(): void {
    this.closed = true
    this.calls.forEach(cancel)
    this.keyring.close()
    this.pool?.retire()
  }

  private async persist(call: Call): Promise<Outcome> {
    let retries = 0
    let repeated = false
    let refreshed = false
    try {
      while (!call.cancelled) {
        const access = this.keyring.cached() ?? (await this.keyring.lookUp())
        if (call.cancelled) break
        const pool = this.poolFor(access)
        const agent = call.stream ? pool.watches : pool.requests
        const outcome = await exchange(call, this.endpoint, agent, access.headers, this.report)
        if (call.cancelled) break

        if (outcome.code === undefined) {
          // What killed or silenced one socket has most likely hit the others too.
          this.pool?.discardIdle()
          if (repeated || !outcome.repeatable) return outcome
          repeated = true
        } else if (outcome.code === 401) {
          this.keyring.reject(access)
          if (refreshed || (await this.keyring.lookUp()) === access) return outcome
          refreshed = true
        } else {
          const seconds = secondsToWait(outcome.code, outcome.retryAfter)
          if (seconds === undefined || retries++ === MOST_RETRIES) return outcome
          await pause(call, seconds)
        }
      }
      return CANCELLED
    } catch (error) {
      return { cause: causeOf(error) }
    }
  }

  private poolFor({ tls }: Access): Pool {
    if (this.pool?.tls !== tls) {
      this.pool?.retire()
      this.pool = new Pool(this.endpoint, tls)
    }
    return this.pool
  }
}
