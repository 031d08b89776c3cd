import { isList } from '../json.js'
import { selectorFormProblem, selectorProblem, type LabelSelector } from '../kubernetes/selectors.js'
import type { ObjectPatch } from './actions.js'
import { aKind, type Kind, type KubeObject } from './kind.js'
import { Misuse } from './misuse.js'
import { advise, checkOptions, expects, oneOf, required, vital, type Signature } from './options.js'
import { withWarnings } from './warnings.js'

/** What a request does to an object. */
export type AdmissionOperation = 'CREATE' | 'UPDATE' | 'DELETE'

/** What is known of a request besides its object. */
export interface AdmissionRequest {
  /** What it does. */
  readonly operation: AdmissionOperation
  /** Who is asking. */
  readonly userInfo: {
    readonly username: string
    readonly groups: readonly string[]
    readonly uid?: string
    readonly extra?: Readonly<Record<string, readonly string[]>>
  }
  /** Whether nothing will be stored. */
  readonly dryRun: boolean
}

/** What `validate` finds: a `message` denies the request, and a `warning` is only shown. */
export type Problem =
  | { readonly field?: string; readonly message: string }
  | { readonly field?: string; readonly warning: string }

/** What `mutate` returns: a merge patch, which may also set annotations that the kind does not read. */
export type Changes<T, W = unknown> = ObjectPatch<unknown extends W ? T : W> & {
  readonly metadata?: { readonly annotations?: Readonly<Record<string, string | null>> } | object
}

/** The argument of {@link admission}. */
export interface AdmissionOptions<T extends KubeObject = KubeObject, W = unknown> {
  /** The kind whose objects are reviewed. They are decoded with its codec. */
  readonly for: Kind<T, never, W>
  /** A DNS label that tells it from another admission of the same kind. Default: none. */
  readonly name?: string
  /**
   * Returns the changes to make, or nothing. What the codec does not declare is kept, also in the items of a list.
   * In an object that is being created, `uid`, `resourceVersion` and a name yet to be generated are empty.
   */
  mutate?(
    object: NoInfer<T>,
    old: NoInfer<T> | undefined,
    request: AdmissionRequest,
  ): NoInfer<Changes<T, W>> | undefined
  /** Returns the problems, among which `false` is skipped. In a deletion, `object` and `old` are the same. */
  validate?(
    object: NoInfer<T>,
    old: NoInfer<T> | undefined,
    request: AdmissionRequest,
  ): readonly (Problem | false | undefined)[]
  /** `mutate` is never asked about a deletion. Default: `CREATE` and `UPDATE`. */
  readonly operations?: readonly AdmissionOperation[]
  /** Reviews only objects with these labels. Default: all. */
  readonly objectSelector?: LabelSelector
  /** Reviews only objects in namespaces with these labels. Default: all, but see `manifests` for built-in kinds. */
  readonly namespaceSelector?: LabelSelector
  /** What the API server does when it gets no answer. Default: `Fail`. */
  readonly failurePolicy?: 'Fail' | 'Ignore'
  /** How long the API server waits for an answer, from 1 to 30. Default: 10. */
  readonly timeoutSeconds?: number
}

/** An entry of `uses` that reviews writes. Make one with {@link admission}. */
export interface Admission extends Omit<AdmissionOptions, 'for'> {
  /** Tells it from other entries. */
  readonly type: 'admission'
  /** The kind whose objects are reviewed. */
  readonly kind: Kind
  /** What is reviewed. */
  readonly operations: readonly AdmissionOperation[]
}

const anOperation = oneOf('CREATE', 'UPDATE', 'DELETE')

const ADMISSION: Signature<keyof AdmissionOptions> = {
  known: {
    for: required(aKind),
    name: {
      expected: 'up to 30 lower-case letters, digits and dashes',
      is: (value) => typeof value === 'string' && /^[a-z0-9]([-a-z0-9]{0,28}[a-z0-9])?$/.test(value),
    },
    mutate: vital(expects.function),
    validate: vital(expects.function),
    operations: vital({
      expected: `a list of ${anOperation.expected}, with one at least`,
      is: (value) => isList(value) && value.length > 0 && value.every((one) => anOperation.is?.(one)),
    }),
    objectSelector: vital(expects.object),
    namespaceSelector: vital(expects.object),
    failurePolicy: vital(oneOf('Fail', 'Ignore')),
    timeoutSeconds: {
      expected: 'a whole number from 1 to 30',
      is: (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= 30,
    },
  },
  refused: {
    kind: 'write { for: Kind }',
    verbs: 'write { operations }',
    ...advise(['default', 'defaults', 'defaulter'], 'write { mutate }'),
    ...advise(['validateCreate', 'validateUpdate', 'validateDelete'], 'write { validate, operations }'),
    ...advise(['namespace', 'namespaces'], 'write { namespaceSelector }'),
    ...advise(['selector', 'labelSelector'], 'write { objectSelector }'),
    ...advise(['matchConditions', 'filter'], 'test the object in mutate or validate'),
    ...advise(['subresource', 'subresources', 'rules'], 'only the object itself can be reviewed'),
  },
}

/** Defaults and validates the objects of a kind as they are written. List it in a controller's `uses`. */
export function admission<T extends KubeObject, W = unknown>(options: AdmissionOptions<T, W>): Admission {
  const where = `admission of ${options?.for?.kind ?? 'a kind'}`
  const warnings = checkOptions(where, options, ADMISSION)
  const given = Object.entries(options).filter(
    ([name, value]) => value !== undefined && value !== null && name in ADMISSION.known,
  )
  const { for: kind, ...rest } = Object.fromEntries(given) as unknown as AdmissionOptions
  const operations = [...new Set<AdmissionOperation>(rest.operations ?? ['CREATE', 'UPDATE'])]
  if (!rest.mutate && !rest.validate) throw new Misuse(`${where}: give mutate, validate or both`)
  if (rest.mutate && operations.every((one) => one === 'DELETE'))
    throw new Misuse(`${where}: mutate needs the operation CREATE or UPDATE`)
  for (const name of ['objectSelector', 'namespaceSelector'] as const) {
    const selector = rest[name]
    const problem = selector && (selectorFormProblem(selector) ?? selectorProblem(selector))
    if (problem) throw new Misuse(`${where}: ${name}: ${problem}`)
  }
  return withWarnings({ ...rest, type: 'admission', kind, operations }, warnings)
}
