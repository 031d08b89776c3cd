import { checkOptions, expects, oneOf, required, type Signature } from '../model/options.js'
import type { ValidationRule } from './constraints.js'

const RULE: Signature<keyof ValidationRule> = {
  closed: true,
  known: {
    rule: required(expects.name),
    message: { expected: 'one line of text', is: (text) => typeof text === 'string' && /^.+$/.test(text) },
    messageExpression: expects.name,
    reason: oneOf('FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'),
    fieldPath: expects.name,
    optionalOldSelf: expects.boolean,
  },
}

export function checkRules(where: string, rules: readonly ValidationRule[] | undefined): void {
  for (const [i, rule] of (rules ?? []).entries()) checkOptions(`${where}: rules[${i}]`, rule, RULE)
}
