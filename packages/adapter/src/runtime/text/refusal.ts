import { InputError } from '../../engine/errors.js'
import { printable } from './printable.js'

/** The error for a problem at `place`, which is `file` or `file:line`. */
export function refusal(place: string, problem: string): InputError {
  return new InputError(printable(`${place}: ${problem}`))
}
