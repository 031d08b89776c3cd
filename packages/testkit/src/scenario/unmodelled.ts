import { kindUses, type Loop } from '@purekube/adapter/internal/config'
import { isUnmodelled } from '../embedded/built-in/kinds.js'

/** A warning for each built-in kind whose writes the embedded cluster would take on trust. */
export const unmodelledWrites = (loops: readonly Loop[]): string[] =>
  kindUses(loops)
    .filter(({ verbs }) => verbs.some((verb) => verb !== 'delete' && verb !== 'event'))
    .filter(({ kind }) => isUnmodelled(kind.apiVersion, kind.kind))
    .map(
      ({ kind }) =>
        `check does not model the defaults and refusals of ${kind.kind} (${kind.apiVersion}): test those writes on a real API server too, as the option realServer does`,
    )
