import type { JsonObject } from '@purekube/core'
import { type Either, left, right } from 'fp-ts/lib/Either.js'
import { elect, type ElectOptions } from '../../src/runtime/lease/elect.js'
import type { ApiError, ApiRequest } from '../../src/engine/ports/api-server.js'

export const refusal = (code: number): ApiError => ({
  type: 'status',
  code,
  reason: '',
  message: `code ${code}`,
})

/** Milliseconds on the way there and back. `Infinity` loses the request or the reply. */
export type Trip = readonly [there: number, back: number]

/** One Lease, and processes that campaign for it, on a virtual clock. */
export class World {
  time = 0
  lease: JsonObject | undefined
  afterEachTask = () => {}
  private version = 0
  private tasks = new Set<{ at: number; run: () => void; owner: { frozenUntil: number } }>()

  get spec() {
    return this.lease?.spec as JsonObject
  }

  store(body: JsonObject) {
    const metadata = { ...(body.metadata as JsonObject), resourceVersion: String(++this.version) }
    return (this.lease = { ...body, metadata })
  }

  async run(milliseconds: number) {
    const end = this.time + milliseconds
    for (;;) {
      const due = (task: { at: number; owner: { frozenUntil: number } }) =>
        Math.max(task.at, task.owner.frozenUntil)
      const [next] = [...this.tasks].sort((a, b) => due(a) - due(b))
      if (next === undefined || due(next) > end) break
      this.time = Math.max(this.time, due(next))
      this.tasks.delete(next)
      this.afterEachTask()
      next.run()
      for (let i = 0; i < 4; i++) await Promise.resolve()
      this.afterEachTask()
    }
    this.time = end
  }

  get idle() {
    return this.tasks.size === 0
  }

  start(identity: string | undefined, options: Partial<ElectOptions> = {}, skew = 0) {
    const process = {
      frozenUntil: 0,
      trip: (_request: ApiRequest): Trip => [5, 5],
      refuse: (_request: ApiRequest): number | undefined => undefined,
      verbs: [] as string[],
      calls: [] as string[],
      logs: [] as { level: string; message: string; fix?: string }[],
    }
    const after = (delay: number, run: () => void, owner = { frozenUntil: 0 }) => {
      const task = { at: this.time + delay, run, owner }
      this.tasks.add(task)
      return () => void this.tasks.delete(task)
    }
    const log = (level: string) => (fields: object, message: string) =>
      void process.logs.push({ ...fields, level, message })
    const send = (request: ApiRequest) => () =>
      new Promise<Either<ApiError, JsonObject>>((resolve) => {
        process.verbs.push(request.verb)
        const [there, back] = process.trip(request)
        after(there, () => {
          const code = process.refuse(request)
          const reply = code === undefined ? this.answer(request) : left(refusal(code))
          after(back, () => resolve(reply), process)
        })
      })
    const election = elect({
      server: { send, watch: () => () => {} },
      clock: {
        now: () => Date.UTC(2030, 0, 1) + this.time + skew,
        elapsed: () => this.time + skew,
        after: (delay, run) => after(delay, run, process),
        random: () => 0.999,
      },
      namespace: 'system',
      name: 'lock',
      identity,
      logger: { debug: log('debug'), info: log('info'), warn: log('warn'), error: log('error') },
      onAcquired: () => void process.calls.push('acquired'),
      onLost: () => void process.calls.push('lost'),
      ...options,
    })
    return Object.assign(process, election)
  }

  private answer(request: ApiRequest): Either<ApiError, JsonObject> {
    if (request.verb === 'create') return this.lease ? left(refusal(409)) : right(this.store(request.body))
    if (this.lease === undefined) return left(refusal(404))
    if (request.verb !== 'update') return right(this.lease)
    const current = (request.body.metadata as JsonObject).resourceVersion === String(this.version)
    return current ? right(this.store(request.body)) : left(refusal(409))
  }
}
