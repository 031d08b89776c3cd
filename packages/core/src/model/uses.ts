import { isList, isRecord } from '../json.js'
import { parseFieldSelector } from '../kubernetes/field-selectors.js'
import {
  formatSelector,
  isSatisfiable,
  selectorProblem,
  type LabelSelector,
} from '../kubernetes/selectors.js'
import type { Admission } from './admission.js'
import type { Conversion } from './conversion.js'
import { aKind, aScope, type Kind, type Scope } from './kind.js'
import { Misuse } from './misuse.js'
import { advise, checkArgument, checkOptions, didYouMean, expects, required, vital } from './options.js'
import { withoutIndex, type Expectation, type Signature } from './options.js'
import type { Observation } from './reads.js'
import { aSystem, type System } from './system.js'
import { withWarnings } from './warnings.js'

/** What `uses` can allow. `apply` needs `patch`, and `create` for a new object. `applyStatus` needs `patchStatus`. */
export type Verb = 'create' | 'patch' | 'patchStatus' | 'delete' | 'event'

/** Namespaces by name, or a description of cached reads that finds them. Watches follow its result. */
export type Namespaces = readonly string[] | (() => Observation<readonly string[]>)

/** Narrows an entry of `uses`. */
export interface UseOptions {
  /** Default: all that the process is told to watch. */
  readonly namespaces?: Namespaces
  /** Only objects with these labels are watched. Any other is not in the cache, though it may exist. Default: any. */
  readonly selector?: LabelSelector
  /** The same by the fields that the server can select by, such as `spec.nodeName=a`. Default: any. */
  readonly fieldSelector?: string
  /** The only objects that are watched, read and written. Each name has a watch of its own. Default: any. */
  readonly watchNames?: readonly string[]
  /** The controller also runs where the cluster lacks the kind, and can ask with `served`. Default: false. */
  readonly optional?: boolean
  /** With `false`, the kind is not watched, and can only be read fresh. Default: true. */
  readonly watch?: boolean
}

/** Narrows an entry of `uses` that writes. */
export interface WriteOptions extends UseOptions {
  /** The only objects that may be written. Reading is not narrowed. Default: any. */
  readonly names?: readonly string[]
}

/** Says where the rule of a grant applies. */
export interface GrantOptions {
  /** Default: all that the process is told to watch. */
  readonly namespaces?: Namespaces
  /** The name of a second cluster. Default: the main one. */
  readonly cluster?: string
  /** `Cluster` puts the rule in a ClusterRole, whatever is watched. Default: as `uses` shows, else `Namespaced`. */
  readonly scope?: Scope
}

/** A rule of a Role, as Kubernetes writes it. */
export interface PolicyRule {
  /** `""` is the core group. */
  readonly apiGroups: readonly string[]
  /** Plurals, with a `/subresource` where one is meant. */
  readonly resources: readonly string[]
  /** Such as `create`. */
  readonly verbs: readonly string[]
  /** Default: any. */
  readonly resourceNames?: readonly string[]
}

/** One entry of a controller's `uses`. Later releases may add types. */
export type Use =
  | ({ readonly type: 'kind'; readonly kind: Kind; readonly verbs: readonly Verb[] } & WriteOptions)
  | { readonly type: 'system'; readonly system: System }
  | ({ readonly type: 'grant'; readonly rule: PolicyRule } & GrantOptions)
  | Admission
  | Conversion

const namespaces = vital({
  expected: 'a list of strings, or a generator function that returns one',
  is: (value) => typeof value === 'function' || expects.strings.is(value),
})

const refused = advise(['ns', 'watchNamespaces'], 'write { namespaces: [...] }')

const READ_OPTIONS: Signature<keyof UseOptions> = {
  known: {
    namespaces,
    selector: vital(expects.anything),
    fieldSelector: vital({ ...expects.string, expected: `a string such as 'spec.nodeName=a'` }),
    watchNames: vital(expects.strings),
    optional: expects.boolean,
    watch: expects.boolean,
  },
  refused: {
    ...refused,
    ...advise(['labelSelector', 'matchLabels', 'labels'], 'write { selector: { matchLabels } }'),
    ...advise(['cluster', 'sensitive'], 'give it to kind()'),
  },
}

const WRITE_OPTIONS: Signature<keyof WriteOptions> = {
  known: { ...READ_OPTIONS.known, names: vital(expects.strings) },
  refused: { ...READ_OPTIONS.refused, resourceNames: 'write { names }', verbs: 'use writes(Kind, verbs)' },
}

const GRANT_OPTIONS: Signature<keyof GrantOptions> = {
  known: { namespaces, cluster: vital(expects.string), scope: vital(aScope) },
  refused: {
    ...refused,
    ...advise(
      ['selector', 'labelSelector', 'fieldSelector', 'matchLabels', 'labels'],
      'RBAC has no selectors',
    ),
    ...advise(['names', 'resourceNames', 'watchNames'], 'put resourceNames in the rule'),
  },
}

const RULE: Signature<keyof PolicyRule> = {
  known: {
    apiGroups: required(expects.strings),
    resources: required(expects.strings),
    verbs: required(expects.strings),
    resourceNames: vital(expects.strings),
  },
  refused: {
    names: 'write resourceNames',
    ...advise(['namespace', 'namespaces'], 'give { namespaces } after the rule'),
  },
}

const VERBS = Object.keys({ create: 0, patch: 0, patchStatus: 0, delete: 0, event: 0 } satisfies Record<
  Verb,
  0
>)
const READ_VERBS = ['get', 'list', 'watch']

function narrowingProblem({ selector, fieldSelector, watchNames }: UseOptions): string | undefined {
  const fields = parseFieldSelector(fieldSelector ?? '')
  if (typeof fields === 'string') return `in fieldSelector, ${fields}`
  const invalid = watchNames?.find((name) => /^\.{0,2}$|[/%]/.test(name))
  if (invalid !== undefined) return `in watchNames, ${JSON.stringify(invalid)} cannot name an object`
  if (selector === undefined || selector === null) return undefined
  return selectorProblem(selector) ?? (isSatisfiable(selector) ? undefined : 'the selector can match nothing')
}

function kindUse(entry: string, kind: Kind, verbs: readonly Verb[], options: WriteOptions | undefined): Use {
  checkArgument(entry, 'the first argument', kind, aKind)
  const where = `${entry}(${kind.kind})`
  checkArgument(where, 'the verbs', verbs, expects.strings)
  const warnings = checkOptions(where, options ?? {}, entry === 'reads' ? READ_OPTIONS : WRITE_OPTIONS)
  for (const verb of verbs) {
    if (READ_VERBS.includes(verb)) warnings.push(`${where}: "${verb}" is ignored, since every entry may read`)
    else if (!VERBS.includes(verb))
      throw new Misuse(`${where}: unknown verb "${verb}"${didYouMean(verb, VERBS)}`)
  }
  const problem = narrowingProblem(options ?? {})
  if (problem) throw new Misuse(`${where}: ${problem}`)
  const actions = verbs.filter((verb) => VERBS.includes(verb))
  return withWarnings({ ...options, type: 'kind', kind, verbs: actions }, warnings)
}

/** The controller reads this kind, and takes these actions on it. */
export const writes = (kind: Kind, verbs: readonly Verb[], options: WriteOptions = {}): Use =>
  kindUse('writes', kind, verbs, options)

/** The controller reads this kind, so it is watched. */
export const reads = (kind: Kind, options?: UseOptions): Use =>
  kindUse('reads', kind, [], withoutIndex(options))

/** The controller reads this kind, and patches its status. */
export const writesStatus = (kind: Kind, options?: WriteOptions): Use =>
  kindUse('writesStatus', kind, ['patchStatus'], withoutIndex(options))

/** The controller reads, creates, patches and deletes this kind. */
export const manages = (kind: Kind, options?: WriteOptions): Use =>
  kindUse('manages', kind, ['create', 'patch', 'delete'], withoutIndex(options))

/** The controller asks and calls this outside system. */
export function talksTo(system: System): Use {
  checkArgument('talksTo', 'the argument', system, aSystem)
  return { type: 'system', system }
}

/** Adds a permission to the generated RBAC, such as one that admission asks for. It allows no read or action. */
export function grants(rule: PolicyRule, options: GrantOptions = {}): Use {
  const warnings = [
    ...checkOptions('the rule of grants', rule, RULE),
    ...checkOptions('grants', withoutIndex(options) ?? {}, GRANT_OPTIONS),
  ]
  return withWarnings({ ...options, type: 'grant', rule }, warnings)
}

const anEntry: Expectation = {
  expected: 'an entry such as reads(Kind); spread a list of them',
  is: (value) =>
    isRecord(value) && ['kind', 'system', 'grant', 'admission', 'conversion'].includes(value.type as string),
}

/** The entries that `uses` returned, without the `false` of `condition && entry`. Anything else is a `Misuse`. */
export function checkUses(uses: unknown): Use[] {
  checkArgument('uses', 'its result', uses, expects.list)
  const entries = (uses as readonly unknown[]).filter((use) => use !== false)
  for (const use of entries) checkArgument('uses', 'each item', use, anEntry)
  checkAgreement((entries as Use[]).filter((use) => use.type === 'kind'))
  return entries as Use[]
}

type KindUse = Extract<Use, { type: 'kind' }>

const mayOverlap = ({ kind, namespaces: a }: KindUse, { namespaces: b }: KindUse): boolean =>
  kind.scope === 'Cluster' || !isList(a) || !isList(b) || a.some((one) => b.includes(one))

const selectionOf = ({ selector, fieldSelector, watchNames }: KindUse): string =>
  JSON.stringify([formatSelector(selector ?? {}), fieldSelector ?? '', watchNames?.toSorted()])

function disagreement(a: KindUse, b: KindUse): string | undefined {
  if (!a.optional !== !b.optional) return 'optional'
  if ((a.watch === false) !== (b.watch === false)) return 'watch'
  return mayOverlap(a, b) && selectionOf(a) !== selectionOf(b)
    ? 'selector, fieldSelector and watchNames'
    : undefined
}

/** A read names only a kind. If a second entry widened the first, a list would silently give other people's objects. */
function checkAgreement(uses: readonly KindUse[]): void {
  for (const [i, use] of uses.entries()) {
    for (const other of uses.slice(i + 1)) {
      const options = other.kind === use.kind ? disagreement(use, other) : undefined
      if (options === undefined) continue
      const fix = 'give them the same, or declare the kind a second time'
      throw new Misuse(`uses: the entries of ${use.kind.kind} differ in ${options}: ${fix}`)
    }
  }
}
