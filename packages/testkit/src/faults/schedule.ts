import type { Manifest } from '@purekube/core'
import type { Path } from '../scenario/fields.js'
import type { Faults, Scenario } from '../scenario/scenario.js'
import { withDefaults } from '../scenario/switches.js'

/** What someone else does. `pick` chooses among whatever there is by then, unless `target` names an object. */
export type Change =
  /** Makes an object like this one, or creates it. With `fields`, only those are changed. */
  | { readonly type: 'edit'; readonly object: Manifest; readonly fields?: readonly Path[] }
  | { readonly type: 'revert' }
  | { readonly type: 'deletion' | 'recreation'; readonly pick: number; readonly target?: Manifest }
  /** Deletes every object that a controller is for. */
  | { readonly type: 'teardown' }
  /** Installs the CRD of an optional kind, or uninstalls it if it is there. */
  | { readonly type: 'crd'; readonly pick: number }
  /** One of the scenario's `changes`. */
  | { readonly type: 'change'; readonly pick: number; readonly seed: number }

/** `skip` lets that many fitting requests pass first, and `span` says for how many more entries a watch stays behind. */
export type Fault =
  | Change
  | { readonly type: 'restart' | 'downtime' | 'nothing' | 'neighbours' | 'twoReplicas' }
  | { readonly type: 'crash'; readonly skip: number; readonly lands: boolean; readonly staysDown?: boolean }
  | { readonly type: 'failure' | 'lostReply'; readonly skip: number }
  /** A write lands, its reply is lost, and from then on the watch of its kind is behind. */
  | { readonly type: 'unseenWrite'; readonly skip: number }
  | { readonly type: 'lag'; readonly pick: number; readonly span: number; readonly expires: boolean }
  | { readonly type: 'staleRestart'; readonly pick: number; readonly span: number; readonly back: number }
  | { readonly type: 'relist'; readonly pick: number }
  /** Timers fire on time during a pause, and only after a jump. */
  | { readonly type: 'pause' | 'jump'; readonly seconds: number }

/** So many steps, until an armed fault has struck, or for so many writes. Each ends sooner if nothing is left to do. */
export type Wait = number | 'struck' | { readonly writes: number }

export interface Entry {
  readonly wait: Wait
  readonly fault: Fault
}

/** Some troubles. After them the faults stop, all comes to rest, and the laws of rest are judged. */
export type Episode = readonly Entry[]

export interface Schedule {
  /** Seeds the interleaving of keys, requests and events. 0 is first come, first served. */
  readonly order: number
  readonly episodes: readonly Episode[]
}

/** Changes each object that an edit or a deletion aims at. */
export function mapObjects(episodes: readonly Episode[], change: (object: Manifest) => Manifest): Episode[] {
  const mapFault = (fault: Fault): Fault => {
    if (fault.type === 'edit') return { ...fault, object: change(fault.object) }
    return 'target' in fault && fault.target ? { ...fault, target: change(fault.target) } : fault
  }
  return episodes.map((episode) => episode.map(({ wait, fault }) => ({ wait, fault: mapFault(fault) })))
}

/** Enough steps for a small world to come to rest. */
export const UNTIL_IDLE = 300

/** A span that is longer than any episode. */
export const THROUGHOUT = 99

const DEFAULT_FAULTS: Required<Faults> = {
  crash: true,
  downtime: true,
  failure: true,
  lostReply: true,
  lag: true,
  relist: true,
  time: true,
  edit: true,
  deletion: true,
  recreation: true,
  namespaceDeletion: true,
  crd: true,
  longNames: true,
  namesakes: true,
  respelling: true,
  staleRestart: false,
  twoReplicas: false,
}

export function faultsOf({ faults }: Pick<Scenario, 'faults'>): Required<Faults> {
  const { crash = true, deletion = true } = faults ?? {}
  return withDefaults(
    'faults',
    { ...DEFAULT_FAULTS, downtime: crash, namespaceDeletion: deletion, crd: deletion },
    faults,
  )
}
