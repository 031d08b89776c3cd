import type { Collection } from '@purekube/adapter/internal/ports'
import { kindUses } from '@purekube/adapter/internal/config'
import { apiGroup, formatKey, type Manifest } from '@purekube/core'
import { NAMESPACES } from '../../embedded/namespaces.js'
import type { TypeInfo } from '../../embedded/resource.js'
import type { Simulation } from '../../simulation/simulation.js'

/** The versions in which one resource is used. The first stands for them all. */
export type Versions = readonly [TypeInfo, ...TypeInfo[]]

/** It is also the name of the resource's CRD. */
export const resourceOf = ({ apiVersion, plural }: Collection): string => `${plural}.${apiGroup(apiVersion)}`

export const idOf = ({ kind, metadata }: Manifest): string => `${kind} ${formatKey(metadata)}`

export const isCrd = ({ kind }: { readonly kind: string }): boolean => kind === 'CustomResourceDefinition'

export function pathOf(
  { apiVersion, plural }: TypeInfo,
  { metadata: { namespace, name } }: Manifest,
): string {
  const root = `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`
  return `${root}${namespace ? `/namespaces/${namespace}` : ''}/${plural}/${encodeURIComponent(name)}`
}

/** The types that a simulation has stored, and those that its controllers use. */
export function typesIn({ loops, outside }: Simulation): TypeInfo[] {
  const used = kindUses(loops).map(({ kind }) => outside.asServed(kind))
  const stored = outside.store.history.map(({ type }) => type)
  return [...stored, ...used, NAMESPACES].flatMap(
    ({ apiVersion, kind }) => outside.store.typeOf(apiVersion, kind) ?? [],
  )
}

export function byResource(types: readonly TypeInfo[]): Versions[] {
  const resources = new Map<string, Versions>()
  for (const type of types) {
    const known = resources.get(resourceOf(type))
    if (known?.some(({ apiVersion }) => apiVersion === type.apiVersion)) continue
    resources.set(resourceOf(type), known ? [...known, type] : [type])
  }
  return [...resources.values()]
}
