import type { Report } from '@purekube/adapter/internal/ports'
import type { SystemRequest } from '@purekube/core'
import type { StoredChange } from '../scenario/scenario.js'
import type { Purpose } from './replica.js'

/** Everything that goes on in a simulation. Laws judge these, and the timeline tells them. */
export type Happening =
  | { readonly type: 'report'; readonly replica: number; readonly report: Report }
  | { readonly type: 'stored'; readonly change: StoredChange; readonly by: string | Purpose }
  /** A command reached its model. */
  | { readonly type: 'called'; readonly call: SystemRequest; readonly by: Purpose; readonly refused: boolean }
  /** A fault, or a turn of the test, in words. */
  | { readonly type: 'note'; readonly actor: string; readonly text: string }

export type Observer = (happening: Happening) => void
