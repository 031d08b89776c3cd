import type { Kind, Manifest } from '@purekube/core'
import { apiVersionsOf } from '@purekube/core/internal/model'
import { resourcesOf } from '../embedded/custom/crd.js'

interface TypeName {
  readonly apiVersion: string
  readonly kind: string
}

/** Gives a type or a manifest the version in which the cluster holds its kind. */
export type AsServed = <T extends TypeName>(type: T) => T

/**
 * The embedded cluster does not convert, so it holds a kind with `fallbackVersions` in one version: the first that a
 * CRD or a kind without fallbacks calls for, or else the first that an object has.
 */
export function servedVersions(
  kinds: readonly Kind[],
  objects: readonly Manifest[],
  crds: readonly Manifest[] = [],
): AsServed {
  const served = new Map<string, string>()
  const fixed = kinds.filter((one) => !one.fallbackVersions)
  for (const kind of kinds.filter((one) => one.fallbackVersions)) {
    const defined = [...crds, ...objects]
      .filter((one) => one.kind === 'CustomResourceDefinition')
      .flatMap((crd) => resourcesOf(crd).map(({ type }) => type))
    const versions = apiVersionsOf(kind)
    const among = (types: readonly TypeName[], version: string): boolean =>
      types.some((one) => one.kind === kind.kind && one.apiVersion === version)
    const chosen =
      versions.find((version) => among([...defined, ...fixed], version)) ??
      versions.find((version) => among(objects, version)) ??
      kind.apiVersion
    for (const version of versions) if (!among(fixed, version)) served.set(`${version} ${kind.kind}`, chosen)
  }
  return (type) => {
    const apiVersion = served.get(`${type.apiVersion} ${type.kind}`)
    return apiVersion === undefined ? type : { ...type, apiVersion }
  }
}
