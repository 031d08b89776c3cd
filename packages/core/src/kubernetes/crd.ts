import { compact } from '../crd/open-api.js'
import { hubOf, storedKind } from '../crd/storage.js'
import { versionOf } from '../crd/version.js'
import { versionsOf } from '../model/conversion.js'
import { apiGroup, type Kind } from '../model/kind.js'
import type { Use } from '../model/uses.js'
import { webhooksIn } from '../model/webhooks.js'
import type { Manifest } from './manifest.js'

const BUILT_IN_GROUP =
  /^([a-z]*|(admissionregistration|apiextensions|apiregistration|authentication|authorization|certificates|coordination|discovery|events|flowcontrol\.apiserver|internal\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage|storagemigration)\.k8s\.io)$/

export const isBuiltIn = ({ apiVersion }: Pick<Kind, 'apiVersion'>): boolean =>
  BUILT_IN_GROUP.test(apiGroup(apiVersion))

export interface DeriveOptions {
  /** Leaves out the resources of which no kind has `crd`. */
  readonly own?: boolean
  readonly onWarning?: (warning: string) => void
}

type Kinds = readonly [Kind, ...Kind[]]

/** All that some `uses` say of one custom resource. */
interface Resource {
  readonly kinds: Kinds
  /** The kind whose version is stored. It also gives the names. */
  readonly stored: Kind
  readonly writesStatus: boolean
}

/** The CustomResourceDefinitions of the kinds in some `uses`, the built-in ones aside. */
export function deriveCrds(uses: readonly Use[], { own, onWarning }: DeriveOptions = {}): Manifest[] {
  const warnings = new Set<string>()
  const definitions = resourcesIn(uses)
    .filter(({ stored }) => !own || stored.crd)
    .map((resource) => definitionOf(resource, (warning) => warnings.add(warning)))
  for (const warning of warnings) onWarning?.(warning)
  return definitions
}

const crdName = (kind: Kind): string => `${kind.plural}.${apiGroup(kind.apiVersion)}`

function groupBy(kinds: readonly Kind[], keyOf: (kind: Kind) => string): Kinds[] {
  const groups = new Map<string, Kinds>()
  for (const kind of kinds) {
    const group = groups.get(keyOf(kind))
    groups.set(keyOf(kind), group ? [...group, kind] : [kind])
  }
  return [...groups.values()]
}

function resourcesIn(uses: readonly Use[]): Resource[] {
  const entries = uses.filter((use) => use.type === 'kind')
  const { admissions, conversions } = webhooksIn(uses)
  const all = [...conversions.flatMap(versionsOf), ...[...entries, ...admissions].map((use) => use.kind)]
  const custom = [...new Set(all)].filter((kind) => !isBuiltIn(kind))
  return groupBy(custom, crdName).map((kinds) => {
    const conversion = conversions.find(({ hub }) => kinds.includes(hub))
    return {
      kinds,
      stored: conversion ? hubOf(conversion, kinds) : storedKind(kinds),
      writesStatus: entries.some((use) => kinds.includes(use.kind) && use.verbs.includes('patchStatus')),
    }
  })
}

function definitionOf({ kinds, stored, writesStatus }: Resource, warn: (warning: string) => void): Manifest {
  const { apiVersion, kind, plural, scope, crd } = stored
  const name = crdName(stored)
  if (!crd) {
    warn(
      `${name} is a stub, with only the fields that are read: never apply it over the real CRD. ` +
        'If the kind is yours, give it the option crd: {}',
    )
  }
  const versions = groupBy(kinds, (one) => one.apiVersion).map((same) =>
    versionOf(same, { storage: same[0].apiVersion === apiVersion, writesStatus }, warn),
  )
  const group = apiGroup(apiVersion)
  // The API server guards these groups, and takes a CRD in one only with this annotation.
  const guarded = /(^|\.)(k8s|kubernetes)\.io$/.test(group)
  const annotations = { 'api-approved.kubernetes.io': 'unapproved, derived from a codec' }
  const singular = crd?.singular ?? kind.toLowerCase()
  const aliases = compact({ shortNames: crd?.shortNames, categories: crd?.categories })
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name, ...(guarded ? { annotations } : {}) },
    spec: { group, names: { kind, plural, singular, listKind: `${kind}List`, ...aliases }, scope, versions },
  }
}
