const CLOCK = 'use yield* now()'
const CHANCE = 'derive the value from what was observed'

const METHODS: readonly (readonly [owner: object, label: string, method: string, advice: string])[] = [
  [Date, 'Date', 'now', CLOCK],
  [performance, 'performance', 'now', CLOCK],
  [process.hrtime, 'process.hrtime', 'bigint', CLOCK],
  [process, 'process', 'hrtime', CLOCK],
  [process, 'process', 'uptime', CLOCK],
  [Math, 'Math', 'random', CHANCE],
  [crypto, 'crypto', 'randomUUID', CHANCE],
  [crypto, 'crypto', 'getRandomValues', CHANCE],
]

type Callable = (...args: unknown[]) => unknown

/** Returns the function that puts the member back. */
function replace(owner: object, name: string, value: unknown): () => void {
  const original = Object.getOwnPropertyDescriptor(owner, name)
  Object.defineProperty(owner, name, { value, configurable: true, writable: true })
  return () => (original ? Object.defineProperty(owner, name, original) : Reflect.deleteProperty(owner, name))
}

/** Runs synchronous code, so that no one else notices, and names its first use of the clock or of chance. */
export function findAmbientCall(run: () => void): string | undefined {
  let found: string | undefined
  const note = (call: string, advice: string): void => {
    found ??= `${call} was called: ${advice}`
  }
  const restorers = METHODS.map(([owner, label, method, advice]) => {
    const apply = (target: Callable, self: unknown, args: unknown[]): unknown => {
      note(`${label}.${method}()`, advice)
      return Reflect.apply(target, self, args)
    }
    return replace(owner, method, new Proxy(Reflect.get(owner, method) as Callable, { apply }))
  })
  const WatchedDate = new Proxy(Date, {
    apply(target) {
      note('Date()', CLOCK)
      return target()
    },
    construct(target, args, newTarget) {
      if (args.length === 0) note('new Date()', CLOCK)
      return Reflect.construct(target, args, newTarget) as object
    },
  })
  restorers.push(
    replace(Date.prototype, 'constructor', WatchedDate),
    replace(globalThis, 'Date', WatchedDate),
  )
  try {
    run()
  } finally {
    for (const restore of restorers) restore()
  }
  return found
}
