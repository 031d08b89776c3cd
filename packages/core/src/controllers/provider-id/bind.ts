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
interface Candidate {
  /** Unique among the machines. */
  readonly name: string
  /** The roles that its host must have. */
  readonly roles: readonly string[]
  /** The host that it has been told is its own. Default: none. */
  readonly carries?: string
}

/** The argument of `bind`. */
interface Pool {
  /** In any order. They are handed out by name. */
  readonly hosts: readonly Host[]
  /** Those that may be given a host or lose one, in the order in which they are served. */
  readonly machines: readonly Candidate[]
  /** The hosts that any machine carries: each of those above, and others that must be left as they are. */
  readonly carried: ReadonlySet<string>
  /** The owners that are known to exist no longer. */
  readonly gone: ReadonlySet<string>
}

/** The result of `bind`. */
interface Binding {
  /** The new owner of each host whose record must change, by host name. `null` frees it. */
  readonly changes: ReadonlyMap<string, string | null>
  /** The host of each machine that has one, by machine name. */
  readonly assigned: ReadonlyMap<string, string>
}

/** A host during a binding, with the owner that it is to have. */
interface Draft {
  readonly host: Host
  owner: string | undefined
}

const rolesOf = ({ roles }: Host | Candidate): string => JSON.stringify([...roles].sort())

const fits = ({ host }: Draft, machine: Candidate): boolean => rolesOf(host) === rolesOf(machine)

const isFree = ({ owner }: Draft): boolean => owner === undefined

/** Gives each machine at most one host, and moves none that has a fitting one. */
export function bind({ hosts, machines, carried, gone }: Pool): Binding {
  const drafts = hosts.map((host): Draft => ({ host, owner: host.owner }))
  drafts.sort((a, b) => compareStrings(a.host.name, b.host.name))
  const assigned = new Map<string, string>()
  const assign = (draft: Draft, machine: Candidate): void => {
    draft.owner = machine.name
    assigned.set(machine.name, draft.host.name)
  }

  // Sweep: the hosts of machines that are gone come back.
  for (const draft of drafts) if (draft.owner !== undefined && gone.has(draft.owner)) draft.owner = undefined

  // Keep: a machine keeps one of its hosts. One that it still carries is not free until it lets go.
  const byOwner = groupBy(drafts, ({ owner }) => owner)
  for (const machine of machines) {
    const own = byOwner.get(machine.name) ?? []
    const fitting = own.filter((draft) => fits(draft, machine))
    const kept = fitting.find(({ host }) => host.name === machine.carries) ?? fitting[0]
    for (const draft of own) if (draft.host.name !== machine.carries) draft.owner = undefined
    if (kept) assign(kept, machine)
  }

  // Adopt: a machine that carries a free host is running there, and the record was lost.
  const free = drafts.filter(isFree)
  const inUse = new Map(free.filter(({ host }) => carried.has(host.name)).map((one) => [one.host.name, one]))
  for (const machine of machines) {
    const draft = machine.carries === undefined ? undefined : inUse.get(machine.carries)
    if (draft && !assigned.has(machine.name) && isFree(draft) && fits(draft, machine)) assign(draft, machine)
  }

  // Claim: the others take the first host that is left. The lists are reversed, so that it is the one to pop.
  const spare = groupBy(free.filter(({ host }) => !inUse.has(host.name)).reverse(), ({ host }) =>
    rolesOf(host),
  )
  for (const machine of machines) {
    if (machine.carries !== undefined || assigned.has(machine.name)) continue
    const draft = spare.get(rolesOf(machine))?.pop()
    if (draft) assign(draft, machine)
  }

  const changed = drafts.filter(({ host, owner }) => owner !== host.owner)
  return { assigned, changes: new Map(changed.map(({ host, owner }) => [host.name, owner ?? null])) }
}

function groupBy<K>(drafts: readonly Draft[], keyOf: (draft: Draft) => K): Map<K, Draft[]> {
  const groups = new Map<K, Draft[]>()
  for (const draft of drafts) {
    const key = keyOf(draft)
    if (groups.get(key)?.push(draft) === undefined) groups.set(key, [draft])
  }
  return groups
}
