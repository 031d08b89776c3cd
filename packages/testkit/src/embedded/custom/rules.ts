import type { JsonObject } from '@purekube/core'
import { textAt } from '../json.js'
import type { Warn } from '../resource.js'
import { evaluate, usesOldSelf } from './cel/evaluate.js'
import { isUnchanged, placesIn, type Place } from './place.js'

/** What breaks CEL rules. A value without a counterpart counts as unchanged if what holds it is. */
export function ruleProblems(place: Place, warn: Warn, inUnchanged = false): string[] {
  if (!place.schema.hasRules || place.value === null) return []
  const unchanged = inUnchanged || isUnchanged(place)
  return [
    ...place.schema.rules.flatMap((rule) => problemsBy(rule, place, unchanged, warn)),
    ...placesIn(place).flatMap((inner) => ruleProblems(inner, warn, unchanged)),
  ]
}

function problemsBy(rule: JsonObject, place: Place, unchanged: boolean, warn: Warn): string[] {
  const source = textAt(rule.rule).trim()
  const isTransition = usesOldSelf(source)
  const isOptional = rule.optionalOldSelf === true
  if (isTransition && !isOptional && (place.stored ?? null) === null) return []
  const isExcused = unchanged && !isTransition

  const outcome = evaluate(source, place, isOptional)
  if ('unknown' in outcome) {
    const where = place.path.replace(/\[\d+\]/g, '[]') || 'the root'
    const named = `the rule ${JSON.stringify(source)} at ${where}`
    if (!isExcused) warn(`${named} cannot be evaluated, so it passes here: ${outcome.unknown}`)
    return []
  }
  if ('error' in outcome)
    return [`${place.path || '<nil>'}: Invalid value: ${outcome.error} evaluating rule: ${source}`]
  return outcome.value === true || isExcused ? [] : [failure(rule, place)]
}

const REASONS = new Map([
  ['FieldValueForbidden', 'Forbidden'],
  ['FieldValueRequired', 'Required value'],
  ['FieldValueDuplicate', 'Duplicate value'],
])

function failure({ rule, message, messageExpression, reason, fieldPath }: JsonObject, place: Place): string {
  const outcome = messageExpression ? evaluate(textAt(messageExpression), place, false) : undefined
  const computed = outcome && 'value' in outcome && typeof outcome.value === 'string' ? outcome.value : ''
  const detail = computed.trim() || textAt(message).trim() || `failed rule: ${textAt(rule).trim()}`
  const path = (place.path + textAt(fieldPath)).replace(/^\./, '') || '<nil>'
  const shown = typeof place.value === 'object' ? '' : `: ${JSON.stringify(place.value)}`
  return `${path}: ${REASONS.get(textAt(reason)) ?? `Invalid value${shown}`}: ${detail}`
}
