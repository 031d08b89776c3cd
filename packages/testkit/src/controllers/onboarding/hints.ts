import { optional, struct } from '@purekube/core'
import { decodeStrictly } from '@purekube/core/internal/shapes'
import { member } from '@purekube/core/internal/json'
import { InputError } from '@purekube/adapter'
import { openStack } from '@purekube/core/onboarding'
import * as t from 'io-ts'
import type { World } from '../../scenario/world.js'

/** What becomes of a server once it is built. Only one that `boots` prints its name. */
export type Fate = 'boots' | 'fails' | 'staysSilent' | 'shutsDown'

/** How one host of the modelled cloud differs from a healthy one. */
export interface HostHints {
  /** Whether Nova knows it. Default: true. */
  readonly registered?: boolean
  /** Nova's name for its hypervisor. Default: its hostname label, or else its name. */
  readonly hypervisorHostname?: string
  /** Whether its service is forced down. Default: false. */
  readonly forcedDown?: boolean
  /** The fates of its first servers, in order. All later ones boot. Default: none. */
  readonly fates?: readonly Fate[]
}

/** What the modelled cloud starts from, as a world has it under `systems.openstack`. */
export interface CloudHints {
  /** How long a server is in `BUILD`. Default: 20. */
  readonly buildSeconds?: number
  /** How long a deleted server is still listed. Default: 5. */
  readonly deletionSeconds?: number
  /** By the name of a Hypervisor. Any other name is a host without one. Default: none. */
  readonly hosts?: Readonly<Record<string, HostHints>>
  /** Aggregates and members, besides those that the Hypervisors' states imply. Default: none. */
  readonly aggregates?: readonly {
    readonly name: string
    readonly zone?: string
    readonly hosts?: readonly string[]
  }[]
  /** The names of servers that are running at the start. Default: none. */
  readonly servers?: readonly string[]
  /** Names of commands. For each entry, one such command takes effect and then fails. Default: none. */
  readonly lostReplies?: readonly string[]
}

const names = t.readonlyArray(t.string)

const hostHints = struct({
  registered: optional(t.boolean),
  hypervisorHostname: optional(t.string),
  forcedDown: optional(t.boolean),
  fates: optional(t.readonlyArray(t.keyof({ boots: 0, fails: 0, staysSilent: 0, shutsDown: 0 }))),
})

const cloudHints: t.Type<CloudHints> = struct({
  buildSeconds: optional(t.number),
  deletionSeconds: optional(t.number),
  hosts: optional(t.record(t.string, hostHints)),
  aggregates: optional(
    t.readonlyArray(struct({ name: t.string, zone: optional(t.string), hosts: optional(names) })),
  ),
  servers: optional(names),
  lostReplies: optional(names),
})

export function hintsOf(world: World): CloudHints {
  const hints = decodeStrictly(cloudHints, member(world.systems, openStack.name) ?? {})
  if (hints._tag === 'Left') throw new InputError(`systems.${openStack.name}: ${hints.left.message}`)
  return hints.right
}
