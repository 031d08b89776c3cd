import type { ValidationRule } from '../codec/constraints.js'
import { accepts, alternatives, type Field, type Shape } from '../codec/shape.js'
import type { Place } from './open-api.js'

const message = 'field is immutable'

export const UNCHANGED: ValidationRule = { rule: 'self == oldSelf', message }

/** Whether a field can be absent from a stored object. To CEL, a `null` is absent. */
export const mayBeAbsent = ({ required, shape }: Field): boolean =>
  (!required && shape.default === undefined) ||
  (shape.type === 'union' && shape.members.some((one) => accepts(one, null)))

/**
 * The server runs {@link UNCHANGED} only where there are an old and a new value. These rules, for the object that
 * holds an optional field, keep the immutable fields at or below it from coming or going.
 */
export function presenceRules(name: string, field: Field, place: Place): ValidationRule[] {
  return immutablePaths(field.shape, [name]).map((steps) => {
    const odd = steps.find((step) => !/^[a-zA-Z_./-][\w./-]*$/.test(step))
    if (odd !== undefined)
      place.refuse(place.path, `CEL cannot name "${odd}", so it cannot be kept immutable`)
    const has = (root: string): string =>
      steps.map((_, i) => `has(${[root, ...steps.slice(0, i + 1).map(escape)].join('.')})`).join(' && ')
    const [now, before] = ['self', 'oldSelf'].map((root) => (steps.length > 1 ? `(${has(root)})` : has(root)))
    const fieldPath = steps.map((step) => (/^\w+$/.test(step) ? `.${step}` : `['${step}']`)).join('')
    return { rule: `${now} == ${before}`, message, fieldPath }
  })
}

function immutablePaths(shape: Shape, path: readonly string[]): (readonly string[])[] {
  const [only, ...others] = alternatives(shape)
  if (shape.constraints?.immutable || only?.constraints?.immutable) return [path]
  if (only?.type !== 'object' || others.length > 0) return []
  return [...only.fields].flatMap(([name, field]) => immutablePaths(field.shape, [...path, name]))
}

const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/
const ESCAPES: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' }

/** A field's name as Kubernetes spells it in CEL. */
const escape = (name: string): string =>
  RESERVED.test(name) ? `__${name}__` : name.replace(/__|[./-]/g, (found) => `__${ESCAPES[found]}__`)
