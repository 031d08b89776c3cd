import { compareStrings } from '../../index.js'

/** A host, and whom it is recorded for. */
export interface Host {
  /** Unique among the hosts. */
  readonly name: string
  /** It fits a machine with the same roles. Their order does not count, and repeats do. */
  readonly roles: readonly string[]
  /** The name of the machine that it is recorded for. Default: it is free. */
  readonly owner?: string
}

/** A machine that wants a host. */
export interface Candidate {
  /** Unique among the machines. */
  readonly name: string
  /** The roles that its host must have. */
  readonly roles: readonly string[]
  /** The host that it has been told is its own. Default: none. */
  readonly carries?: string
}

/** The argument of {@link bind}. */
export interface Pool {
  /** In any order. They are handed out by name. */
  readonly hosts: readonly Host[]
  /** Those that may be given a host or lose one, in the order in which they are served. */
  readonly machines: readonly Candidate[]
  /** The hosts that any machine carries, be it among those above or not. */
  readonly carried: ReadonlySet<string>
  /** The owners that are known to exist no longer. */
  readonly gone: ReadonlySet<string>
}

/** The result of {@link bind}. */
export interface Binding {
  /** The new owner of each host whose record must change, by host name. `null` frees it. */
  readonly changes: ReadonlyMap<string, string | null>
  /** The host of each machine that has one, by machine name. */
  readonly assigned: ReadonlyMap<string, string>
}

const rolesOf = ({ roles }: Host | Candidate): string => JSON.stringify([...roles].sort())

const fits = (host: Host, machine: Candidate): boolean => rolesOf(host) === rolesOf(machine)

/** Gives each machine at most one host, and moves none that has a fitting one. */
export function bind({ hosts: unordered, machines, carried, gone }: Pool): Binding {
  const hosts = [...unordered].sort((a, b) => compareStrings(a.name, b.name))
  const owners = new Map(hosts.map((host) => [host, host.owner]))
  const assigned = new Map<string, string>()
  const isFree = (host: Host): boolean => owners.get(host) === undefined
  const release = (host: Host): unknown => owners.set(host, undefined)
  const assign = (host: Host, machine: Candidate): void => {
    owners.set(host, machine.name)
    assigned.set(machine.name, host.name)
  }

  // Sweep: the hosts of machines that are gone come back.
  hosts.filter(({ owner }) => owner !== undefined && gone.has(owner)).forEach(release)

  // Keep: a machine keeps one of its hosts. One that it still carries is not free until it lets go.
  const byOwner = groupBy(hosts, (host) => owners.get(host))
  for (const machine of machines) {
    const own = byOwner.get(machine.name) ?? []
    const fitting = own.filter((host) => fits(host, machine))
    const kept = fitting.find((host) => host.name === machine.carries) ?? fitting[0]
    own.filter((host) => host.name !== machine.carries).forEach(release)
    if (kept) assign(kept, machine)
  }

  // Adopt: a machine that carries a free host is running there, and the record was lost.
  const byName = new Map<string | undefined, Host>(hosts.map((host) => [host.name, host]))
  for (const machine of machines) {
    const host = byName.get(machine.carries)
    if (host && !assigned.has(machine.name) && isFree(host) && fits(host, machine)) assign(host, machine)
  }

  // Claim: the others take the first host that is left. The lists are reversed, so that it is the one to pop.
  const spare = groupBy(hosts.filter((host) => isFree(host) && !carried.has(host.name)).reverse(), rolesOf)
  for (const machine of machines) {
    if (assigned.has(machine.name) || machine.carries !== undefined) continue
    const host = spare.get(rolesOf(machine))?.pop()
    if (host) assign(host, machine)
  }

  const changed = hosts.filter((host) => owners.get(host) !== host.owner)
  return { assigned, changes: new Map(changed.map((host) => [host.name, owners.get(host) ?? null])) }
}

function groupBy<K>(hosts: readonly Host[], keyOf: (host: Host) => K): Map<K, Host[]> {
  const groups = new Map<K, Host[]>()
  for (const host of hosts) {
    const key = keyOf(host)
    if (groups.get(key)?.push(host) === undefined) groups.set(key, [host])
  }
  return groups
}
