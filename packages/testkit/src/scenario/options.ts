import { isList, isRecord } from '@purekube/core/internal/json'
import { advise, checkOptions, expects, required, vital } from '@purekube/core/internal/model'
import type { Expectation, Signature } from '@purekube/core/internal/model'
import { printable } from '@purekube/adapter/internal/text'
import type { Scenario } from './scenario.js'
import type { World } from './world.js'

/** Where a warning goes unless the caller wants to hear it. */
export const emitWarning = (message: string): void =>
  process.emitWarning(printable(message), 'PurekubeWarning')

/** Refuses options that would give a wrong result, and warns of harmless unknown ones. */
export function vetOptions(where: string, options: unknown, signature: Signature): void {
  for (const warning of checkOptions(where, options, signature)) emitWarning(warning)
}

// The promise of an async rule is never `false`, so the rule would always hold.
const isSynchronous = (value: unknown): boolean =>
  typeof value === 'function' && !(Symbol.toStringTag in value)

const callbacks: Expectation = {
  expected: 'an object of functions by name, none of them async or a generator',
  is: (value) => typeof value === 'object' && Object.values(value ?? {}).every(isSynchronous),
  vital: true,
}

const listOf = (expected: string, member: string): Expectation => ({
  expected: `a list of ${expected}`,
  is: (value) => isList(value) && value.every((item) => isRecord(item) && member in item),
  vital: true,
})

export const WORLD = {
  known: {
    objects: required(listOf('manifests, each with metadata', 'metadata')),
    unserved: vital(expects.strings),
    settings: vital(expects.anything),
    files: vital(expects.object),
    env: vital(expects.object),
    systems: vital(expects.object),
    now: expects.string,
  },
} satisfies Signature<keyof World>

export const SCENARIO = {
  known: {
    world: required({
      expected: 'an arbitrary, such as fc.constant({ objects })',
      is: (value) => isRecord(value) && typeof value.generate === 'function',
    }),
    models: listOf('what model() makes', 'system'),
    crds: listOf('manifests', 'metadata'),
    changes: callbacks,
    neighbours: callbacks,
    editable: listOf('kinds', 'plural'),
    invariants: callbacks,
    plans: callbacks,
    atRest: callbacks,
    sometimes: callbacks,
    allowedAtRest: { expected: 'a function that is not async', is: isSynchronous },
    faults: vital(expects.object),
    laws: vital(expects.object),
    maxPasses: expects.amount,
    finishDeletions: expects.boolean,
  },
  refused: advise(['config', 'settings'], 'put the settings in the world, as { objects, settings }'),
} satisfies Signature<keyof Scenario>
