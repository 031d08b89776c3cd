import type { Either } from 'fp-ts/lib/Either.js'
import type { Failure } from '../../index.js'
import type { OnboardingConfig } from './config.js'
import type { Hypervisor } from './kinds.js'
import type { Aggregate, Registration, Server } from './systems.js'

/** What every step starts from. */
export interface Host {
  /** As the API server had it just before the first query. */
  readonly hypervisor: Hypervisor
  /** The controller's settings. */
  readonly config: OnboardingConfig
  /** Milliseconds since the epoch. */
  readonly now: number
}

/** Where a test server goes, and what it is made of. */
export interface Ingredients {
  /** The host's availability zone. */
  readonly zone: string
  /** The first flavor of the configured name. */
  readonly flavorId: string
  /** The newest active image of the configured name. */
  readonly imageId: string
  /** The least id among the test project's networks. */
  readonly networkId: string
}

/** How a host's current test server is doing. */
export type Guest =
  | { readonly state: 'absent'; readonly ingredients: Either<Failure, Ingredients> }
  | { readonly state: 'deleting' }
  | { readonly state: 'failed'; readonly server: Server; readonly fault: Either<Failure, string> }
  | { readonly state: 'active'; readonly server: Server; readonly output: Either<Failure, string> }
  | { readonly state: 'inactive'; readonly server: Server }

/** The next step, with the answers that it needs. `servers` holds only the host's own test servers. */
export type Findings =
  | { readonly step: 'abort'; readonly servers: Either<Failure, readonly Server[]> }
  | { readonly step: 'start' | 'identify'; readonly candidates: readonly Registration[] }
  | {
      readonly step: 'prepare'
      readonly zone: string
      readonly serviceId: string
      readonly aggregates: readonly Aggregate[]
    }
  | { readonly step: 'test'; readonly servers: readonly Server[]; readonly guest: Guest }
  | {
      readonly step: 'finish'
      readonly servers: Either<Failure, readonly Server[]>
      readonly aggregates: Either<Failure, readonly Aggregate[]>
    }
  | { readonly step: 'blocked'; readonly message: string }

/** What the controller saw for one host. It is `null` when there is nothing to do. */
export type OnboardingObserved = (Host & Findings) | null
