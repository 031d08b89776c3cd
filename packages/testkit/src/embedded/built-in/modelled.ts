import type { JsonObject, Manifest } from '@purekube/core'
import { builtInKind, type Schema } from '@purekube/core/internal/schemas'
import type { Strategy } from '../resource.js'
import { storedForm, type Normalize } from './normal-form.js'
import { schemaForm } from './schema-form.js'
import { enumProblems, typeProblems } from './schema-problems.js'

type Problems = (object: Manifest) => string[]
type ChangeProblems = (object: Manifest, before: Manifest) => string[]

const schemaOf = (apiVersion: string, kind: string): Schema => builtInKind(apiVersion, kind)?.schema ?? {}

export const formOf =
  (apiVersion: string, kind: string): Normalize =>
  (object) =>
    schemaForm(schemaOf(apiVersion, kind), object)

/** A world may hold an object that no server would. A write answers only for the problems that it adds. */
function added(problems: Problems, object: Manifest, before: Manifest | undefined): string[] {
  const found = problems(object)
  const old = before && found.length > 0 ? problems(before) : []
  return found.filter((problem) => !old.includes(problem))
}

/** Adds the checks of a kind's schema, and some more, which a scenario's own writes are spared. */
export function checked(
  apiVersion: string,
  kind: string,
  base: Strategy,
  more: Problems = () => [],
): Strategy {
  const problems: Problems = (object) => [
    ...schemaProblems(schemaOf(apiVersion, kind), object),
    ...more(object),
  ]
  return {
    ...base,
    undecodable: (body) => typeProblems(schemaOf(apiVersion, kind), body),
    validate: (object, before) => [
      ...new Set([...(base.validate?.(object, before) ?? []), ...added(problems, object, before)]),
    ],
    forScenario: base,
  }
}

const schemaProblems = (schema: Schema, object: JsonObject): string[] => [
  ...typeProblems(schema, object),
  ...enumProblems(schema, object),
]

interface Model extends Omit<Strategy, 'builtIn' | 'normalize' | 'validate'> {
  /** Defaults that the type gets only in this kind. */
  readonly defaults?: Normalize
  readonly problems: Problems
  readonly changeProblems?: ChangeProblems
  /** Default: `changeProblems`. */
  readonly scenarioChangeProblems?: ChangeProblems
}

const asGiven = storedForm()

/**
 * A kind that is stored and refused as on a real server.
 *
 * A world drawn from a narrow codec holds sketches, such as a Pod with no containers. No server has a form for
 * those, so they are kept as given, and a scenario may create and edit them freely.
 */
export function modelled(apiVersion: string, kind: string, model: Model): Strategy {
  const { defaults = (object) => object, problems, changeProblems, scenarioChangeProblems, ...rest } = model
  const form = formOf(apiVersion, kind)
  const verdicts = new WeakMap<JsonObject, { normal: Manifest; problems: string[] }>()
  const judge = (object: JsonObject): { normal: Manifest; problems: string[] } => {
    const known = verdicts.get(object)
    if (known) return known
    const normal = defaults(form(object)) as Manifest
    const verdict = {
      normal,
      problems: [...schemaProblems(schemaOf(apiVersion, kind), normal), ...problems(normal)],
    }
    verdicts.set(object, verdict).set(normal, verdict)
    return verdict
  }
  const isSketch = (object: JsonObject): boolean => judge(object).problems.length > 0
  const changes = (
    rule: ChangeProblems | undefined,
    object: Manifest,
    before: Manifest | undefined,
  ): string[] => (rule && before ? rule(judge(object).normal, judge(before).normal) : [])

  const common: Strategy = {
    ...rest,
    builtIn: true,
    normalize: (object) => (isSketch(object) ? asGiven(object) : judge(object).normal),
    assign: (object, ...context) =>
      rest.assign && !isSketch(object) ? rest.assign(object, ...context) : object,
  }
  return {
    ...common,
    undecodable: (body) => typeProblems(schemaOf(apiVersion, kind), body),
    validate: (object, before) => [
      ...added((one) => judge(one).problems, object, before),
      ...changes(changeProblems, object, before),
    ],
    forScenario: {
      ...common,
      forbids: undefined,
      validate: (object, before) =>
        before && isSketch(before) ? [] : changes(scenarioChangeProblems ?? changeProblems, object, before),
    },
  }
}
