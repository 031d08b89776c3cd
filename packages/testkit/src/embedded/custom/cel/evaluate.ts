import { EvaluationError, Optional, type ParseResult } from '@marcbachmann/cel-js'
import type { Place } from '../place.js'
import { environment } from './library.js'
import { rewrite } from './rewrite.js'
import { Failed, toCel } from './values.js'

/** An `error` is one that a real server meets too. `unknown` says why there is no telling what it would find. */
export type Outcome = { readonly value: unknown } | { readonly error: string } | { readonly unknown: string }

const ERRORS_OF_CEL = [
  'no_such_key',
  'index_out_of_range',
  'division_by_zero',
  'modulo_by_zero',
  'optional_value_missing',
  'int_conversion_error',
]

const programs = new Map<string, ParseResult>()

function compile(source: string): ParseResult {
  const program = programs.get(source) ?? environment.parse(rewrite(environment.parse(source).ast))
  programs.set(source, program)
  return program
}

const STRINGS = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g

export const usesOldSelf = (source: string): boolean =>
  /(?<![.\w])oldSelf\b/.test(source.replace(STRINGS, ''))

export function evaluate(
  source: string,
  { schema, value, stored = null }: Place,
  isOptional: boolean,
): Outcome {
  try {
    const old = stored === null || !source.includes('oldSelf') ? undefined : toCel(schema, stored)
    return {
      value: compile(source)({ self: toCel(schema, value), oldSelf: isOptional ? Optional.of(old) : old }),
    }
  } catch (error) {
    const [message = ''] = (error as Error).message.split('\n')
    const isReal =
      error instanceof Failed || (error instanceof EvaluationError && ERRORS_OF_CEL.includes(error.code))
    return isReal ? { error: message } : { unknown: message }
  }
}
