import type { Handler } from '@purekube/adapter'
import type { Runnable } from '@purekube/core'
import type { Model } from '@purekube/testkit'

export type Settings = Readonly<Record<string, unknown>>

/** What one CONTROLLER argument stands for. Handlers and models are loaded only by the verbs that need them. */
export interface Bundle {
  readonly controllers: readonly Runnable[]
  /** A config under which its one controller uses every kind that it can, for `crds` without settings. */
  readonly standInConfig?: unknown
  readonly handlers?: (settings: Settings) => Promise<readonly Handler[]>
  readonly models?: () => Promise<readonly Model[]>
}
