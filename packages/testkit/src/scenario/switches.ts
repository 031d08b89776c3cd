import { checkArgument, expects } from '@purekube/core/internal/model'

/** The defaults, with what a scenario sets. A misspelt name would otherwise switch nothing, unnoticed. */
export function withDefaults<Name extends string>(
  option: string,
  defaults: Readonly<Record<Name, boolean>>,
  given: Readonly<Partial<Record<Name, boolean>>> | undefined,
): Record<Name, boolean> {
  const switches: Record<Name, boolean> = { ...defaults }
  for (const name in given) {
    if (!Object.hasOwn(defaults, name))
      throw new TypeError(`${option} has no "${name}" (known: ${Object.keys(defaults).join(', ')})`)
    switches[name] = given[name] ?? defaults[name]
    checkArgument(option, name, switches[name], expects.boolean)
  }
  return switches
}
