import type { ValidationRule } from '../codec/constraints.js'
import { checkRules } from '../codec/rules.js'
import { isList } from '../json.js'
import { Misuse } from '../model/misuse.js'
import { advise, checkOptions, expects, oneOf, required } from '../model/options.js'
import type { Expectation, Signature } from '../model/options.js'

/** A column of `kubectl get`. */
export interface PrinterColumn {
  /** Its heading. */
  readonly name: string
  /** A `date` is shown as an age. */
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'date'
  /** Such as `.spec.replicas`. */
  readonly jsonPath: string
  /** What it shows. */
  readonly description?: string
  /** Above 0, only `-o wide` shows it. Default: 0. */
  readonly priority?: number
}

/** The fields behind `kubectl scale` and autoscalers. */
export interface ScaleOptions {
  /** Such as `.spec.replicas`. */
  readonly specReplicasPath: string
  /** Such as `.status.replicas`. */
  readonly statusReplicasPath: string
  /** A string that selects the Pods, such as `.status.selector`. An autoscaler needs it. */
  readonly labelSelectorPath?: string
}

/** What the CRD of the operator's own kind says besides its fields. */
export interface CrdOptions {
  /** What `kubectl explain` prints for the kind. */
  readonly description?: string
  /** Default: the kind in lower case. */
  readonly singular?: string
  /** Further names for kubectl, such as `['ca']`. */
  readonly shortNames?: readonly string[]
  /** Groups of kinds for `kubectl get`, such as `['all']`. */
  readonly categories?: readonly string[]
  /** The columns after the name. Default: the age. */
  readonly columns?: readonly PrinterColumn[]
  /** Adds the scale subresource. */
  readonly scale?: ScaleOptions
  /** Validation rules in CEL, for the whole object. */
  readonly rules?: readonly ValidationRule[]
  /** Warns those who use this version. A string is the warning. Default: false. */
  readonly deprecated?: boolean | string
  /** Of several versions, this is the one that is stored. Default: false. */
  readonly storage?: boolean
}

const isName = (value: unknown): boolean =>
  typeof value === 'string' && /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/.test(value)

const names: Expectation = {
  expected: 'a list of names in lower case',
  is: (value) => isList(value) && value.every(isName),
}

const pathUnder = (...prefixes: readonly string[]): Expectation => ({
  expected: `a path that starts with ${prefixes.map((prefix) => `"${prefix}"`).join(' or ')}`,
  is: (value) => typeof value === 'string' && prefixes.some((prefix) => value.startsWith(prefix)),
})

const CRD: Signature<keyof CrdOptions> = {
  closed: true,
  known: {
    description: expects.string,
    singular: { expected: 'a name in lower case', is: isName },
    shortNames: names,
    categories: names,
    columns: expects.list,
    scale: expects.object,
    rules: expects.list,
    deprecated: {
      expected: 'true, false or a line of at most 256 characters',
      is: (value) => typeof value === 'boolean' || (typeof value === 'string' && /^.{1,256}$/.test(value)),
    },
    storage: expects.boolean,
  },
  refused: {
    ...advise(['additionalPrinterColumns', 'printerColumns'], 'write columns'),
    ...advise(['subresources', 'status'], 'a status in the codec gives the subresource, and scale the other'),
    deprecationWarning: 'give the text as deprecated',
  },
}

const COLUMN: Signature<keyof PrinterColumn> = {
  closed: true,
  known: {
    name: required(expects.name),
    type: required(oneOf('string', 'integer', 'number', 'boolean', 'date')),
    jsonPath: required(pathUnder('.')),
    description: expects.string,
    priority: { expected: 'a whole number', is: Number.isInteger },
  },
}

const SCALE: Signature<keyof ScaleOptions> = {
  closed: true,
  known: {
    specReplicasPath: required(pathUnder('.spec.')),
    statusReplicasPath: required(pathUnder('.status.')),
    labelSelectorPath: pathUnder('.spec.', '.status.'),
  },
}

export function checkCrdOptions(where: string, apiVersion: string, crd: CrdOptions): void {
  if (!/\..*\//.test(apiVersion))
    throw new Misuse(`${where}: the apiVersion needs a group with a dot in it, such as example.com/v1`)
  checkOptions(where, crd, CRD)
  checkRules(where, crd.rules)
  for (const [i, column] of (crd.columns ?? []).entries())
    checkOptions(`${where}.columns[${i}]`, column, COLUMN)
  if (crd.scale) checkOptions(`${where}.scale`, crd.scale, SCALE)
}
