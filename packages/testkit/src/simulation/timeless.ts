const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/
const BOOKKEEPING = new Set(['resourceVersion', 'generation', 'observedGeneration', 'managedFields'])

/** A value without what depends on timing alone: versions, times and managers. `aliases` replace other strings. */
export const timeless = (value: object, aliases?: ReadonlyMap<string, string>): unknown =>
  JSON.parse(
    JSON.stringify(value, (name, member: unknown) => {
      if (BOOKKEEPING.has(name)) return undefined
      if (typeof member !== 'string') return member
      return TIME.test(member) ? 'a time' : (aliases?.get(member) ?? member)
    }),
  )
