import { jsonEqual } from '../json.js'
import type { Admission } from './admission.js'
import { controller, type Controller } from './controller.js'
import type { Conversion } from './conversion.js'
import { apiGroup } from './kind.js'
import { Misuse } from './misuse.js'
import { checkArgument, expects } from './options.js'
import type { Use } from './uses.js'

/** A controller that only serves admission and conversion, and has nothing to reconcile. */
export function webhooks(name: string, entries: readonly (Admission | Conversion)[]): Controller {
  checkArgument(`webhooks ${name}`, 'the entries', entries, expects.list)
  return controller({
    name,
    for: 'singleton',
    uses: () => entries,
    *observe() {
      return null
    },
    reconcile: () => [],
  })
}

export interface Webhooks {
  readonly admissions: readonly Admission[]
  readonly conversions: readonly Conversion[]
}

/** Such as `example-com-v1-cache`, as in controller-runtime's paths. */
export function admissionId({ kind, name }: Admission): string {
  const group = apiGroup(kind.apiVersion).replaceAll('.', '-')
  const version = kind.apiVersion.split('/').at(-1)
  return [group, version, kind.kind.toLowerCase(), ...(name === undefined ? [] : [name])].join('-')
}

/** The webhooks among some entries, each once. Two that differ and would be served as one are a `Misuse`. */
export function webhooksIn(uses: readonly Use[]): Webhooks {
  return {
    admissions: distinct(
      uses.filter((use) => use.type === 'admission'),
      admissionId,
      ({ kind }) =>
        `${kind.kind} has two admissions: make one and list it wherever it is needed, or name each`,
    ),
    conversions: distinct(
      uses.filter((use) => use.type === 'conversion'),
      ({ hub }) => `${hub.plural}.${apiGroup(hub.apiVersion)}`,
      ({ hub }) => `${hub.kind} has two conversions: make one and list it wherever it is needed`,
    ),
  }
}

function distinct<T>(entries: readonly T[], idOf: (entry: T) => string, clash: (entry: T) => string): T[] {
  const byId = new Map<string, T>()
  for (const entry of entries) {
    const first = byId.get(idOf(entry)) ?? entry
    if (!jsonEqual(first, entry)) throw new Misuse(clash(entry))
    byId.set(idOf(entry), first)
  }
  return [...byId.values()]
}
