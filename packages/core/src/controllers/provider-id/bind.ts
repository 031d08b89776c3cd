import { compareStrings } from '../../index.js'

/** An entry of the Inventory's mapping. */
export interface Host {
  readonly name: string
  readonly roles: readonly string[]
  /** The machine that the entry names. A free host has none. */
  readonly owner: string | undefined
}

/** A machine that wants a host. */
export interface Candidate {
  readonly name: string
  readonly roles: readonly string[]
  /** The host in its `providerID`. */
  readonly carries: string | undefined
}

interface Pool {
  readonly hosts: readonly Host[]
  /** The machines that may gain or lose a host, in the order in which they are served. */
  readonly machines: readonly Candidate[]
  /** The hosts that any machine carries, whether or not it is among `machines`. */
  readonly carried: ReadonlySet<string>
  /** The owners that no longer exist. */
  readonly gone: ReadonlySet<string>
}

interface Binding {
  /** The new owner of each host whose record must change, by host name. `null` frees it. */
  readonly changes: ReadonlyMap<string, string | null>
  /** The host of each machine that has one, by machine name. */
  readonly assigned: ReadonlyMap<string, string>
}

/** A working copy of an entry. */
type Entry = Host & { newOwner: string | undefined }

/** The order of roles does not count, but repeats do. */
const rolesOf = ({ roles }: Host | Candidate): string => JSON.stringify([...roles].sort())

const fits = (host: Host, machine: Candidate): boolean => rolesOf(host) === rolesOf(machine)

const isFree = (entry: Entry): boolean => entry.newOwner === undefined

/** Gives each machine at most one host, and moves none that has a fitting one. */
export function bind({ hosts, machines, carried, gone }: Pool): Binding {
  const entries = hosts.map((host): Entry => ({ ...host, newOwner: host.owner }))
  entries.sort((a, b) => compareStrings(a.name, b.name))
  const assigned = new Map<string, string>()
  const assign = (entry: Entry, machine: Candidate): void => {
    entry.newOwner = machine.name
    assigned.set(machine.name, entry.name)
  }

  // Sweep: free the hosts of machines that are gone.
  for (const entry of entries) if (entry.owner && gone.has(entry.owner)) entry.newOwner = undefined

  // Keep: a machine keeps one fitting host. The others are freed, except one that it still carries.
  const byOwner = groupBy(entries, (entry) => entry.newOwner)
  for (const machine of machines) {
    const own = byOwner.get(machine.name) ?? []
    const fitting = own.filter((entry) => fits(entry, machine))
    const kept = fitting.find((entry) => entry.name === machine.carries) ?? fitting[0]
    for (const entry of own) if (entry.name !== machine.carries) entry.newOwner = undefined
    if (kept) assign(kept, machine)
  }

  // Adopt: a machine that carries a free host is running there, and only the record was lost.
  const byName = new Map(entries.map((entry) => [entry.name, entry]))
  for (const machine of machines) {
    if (machine.carries === undefined || assigned.has(machine.name)) continue
    const entry = byName.get(machine.carries)
    if (entry && isFree(entry) && fits(entry, machine)) assign(entry, machine)
  }

  // Claim: a machine that carries nothing takes the first free, fitting host that no one carries.
  const spare = entries.filter((entry) => isFree(entry) && !carried.has(entry.name))
  const byRoles = groupBy(spare, rolesOf)
  for (const machine of machines) {
    if (machine.carries !== undefined || assigned.has(machine.name)) continue
    const entry = byRoles.get(rolesOf(machine))?.shift()
    if (entry) assign(entry, machine)
  }

  const changed = entries.filter(({ owner, newOwner }) => newOwner !== owner)
  return { assigned, changes: new Map(changed.map(({ name, newOwner }) => [name, newOwner ?? null])) }
}

export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? []
    group.push(item)
    groups.set(keyOf(item), group)
  }
  return groups
}
