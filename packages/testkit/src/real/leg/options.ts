import { isRecord } from '@purekube/core/internal/json'
import { checkOptions, vital, type Expectation, type Signature } from '@purekube/core/internal/model'
import type { RealApiServer } from '../api-server.js'

/** How `check` plays some of its worlds on a real API server. */
export interface RealServerOptions {
  /** How many worlds to play there, each with its edits. Default: 5. */
  readonly runs?: number
  /** A server from `startApiServer`, which nothing else may use meanwhile. Default: one that is started for this. */
  readonly server?: RealApiServer
}

/** What a check that passed has been through on a real API server. */
export interface RealServerSummary {
  /** How many worlds were played there. */
  readonly runs: number
  /** How many more the server refused. */
  readonly leftOut: number
  /** What it did otherwise than the embedded cluster, without breaking a law. */
  readonly differences: readonly string[]
}

export const DEFAULT_REAL_RUNS = 5

/** Marks the replay line of a failure on a real server. */
export const REAL = 'real/'

export const REAL_SERVER: Expectation = vital({
  expected: 'a boolean, or { runs, server }',
  is: (value) => typeof value === 'boolean' || isRecord(value),
})

const OPTIONS: Signature<keyof RealServerOptions> = {
  known: {
    runs: vital({
      expected: 'a whole number from 1 up',
      is: (value) => Number.isInteger(value) && Number(value) >= 1,
    }),
    server: vital({
      expected: 'what startApiServer resolves to',
      is: (value) => isRecord(value) && typeof value.kubeconfig === 'string',
    }),
  },
}

/** Throws for an option that would give a wrong result, and gives a warning for each that is ignored. */
export const vetRealServer = (given: boolean | RealServerOptions | undefined): readonly string[] =>
  typeof given === 'object' ? checkOptions('check: realServer', given, OPTIONS) : []
