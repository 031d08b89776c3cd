import { selectorProblem, type LabelSelector } from './selectors.js'

type Requirement = NonNullable<LabelSelector['matchExpressions']>[number]

const COMMA_OUTSIDE_PARENTHESES = /,(?![^(]*\))/
const EXISTENCE = /^(!?)\s*([^\s!=(),]+)$/
const EQUALITY = /^([^\s!=(),]+)\s*(==?|!=)\s*([^\s!=(),]*)$/
const MEMBERSHIP = /^([^\s!=(),]+)\s+(in|notin)\s*\(([^()]*)\)$/

/** Reads a `labelSelector` parameter. An invalid one gives the reason instead. */
export function parseSelector(text: string): LabelSelector | string {
  if (text.trim() === '') return {}
  const matchExpressions: Requirement[] = []
  for (const term of text.split(COMMA_OUTSIDE_PARENTHESES)) {
    const requirement = parseRequirement(term.trim())
    if (!requirement) return `unable to parse requirement: "${term}"`
    matchExpressions.push(requirement)
  }
  return selectorProblem({ matchExpressions }) ?? { matchExpressions }
}

function parseRequirement(term: string): Requirement | undefined {
  const [, negation, subject] = EXISTENCE.exec(term) ?? []
  if (subject) return { key: subject, operator: negation ? 'DoesNotExist' : 'Exists' }
  const [, key, operator, values = ''] = EQUALITY.exec(term) ?? MEMBERSHIP.exec(term) ?? []
  if (!key) return undefined
  const negated = operator === '!=' || operator === 'notin'
  return { key, operator: negated ? 'NotIn' : 'In', values: values.split(',').map((value) => value.trim()) }
}
