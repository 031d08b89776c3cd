import { jsonEqual, type Manifest } from '@purekube/core'
import { formatPath } from '@purekube/core/internal/shapes'
import { isList, isRecord } from '@purekube/core/internal/json'
import type { Document, Path } from './document.js'
import { refusal } from '../../runtime/text/refusal.js'
import { toManifest } from './to-manifest.js'

/** A manifest, and a function that gives its `file:line`. */
export interface Found {
  readonly manifest: Manifest
  readonly place: () => string
}

/** The objects in a file's documents, with arrays and Lists unpacked. */
export function findManifests(documents: readonly Document[], source: string): Found[] {
  const found: Found[] = []

  function visit(value: unknown, path: Path, document: Document): void {
    const place = (): string => `${source}:${document.lineOf(path)}`
    const refuse = (problem: string): never => {
      throw refusal(place(), path.length === 0 ? problem : `${formatPath(path)}: ${problem}`)
    }
    if (isList(value)) {
      value.forEach((item, index) => visit(item, [...path, index], document))
    } else if (isRecord(value) && isListKind(value)) {
      const items = value.items ?? []
      if (!isList(items)) return refuse('items must be a list')
      items.forEach((item, index) => visit(withTypeOf(value, item), [...path, 'items', index], document))
    } else if (value !== null) {
      found.push({ manifest: toManifest(value, refuse), place })
    }
  }

  for (const document of documents) visit(document.value, [], document)
  return found
}

// A custom kind may end in List too, but it has a name.
function isListKind(object: Readonly<Record<string, unknown>>): boolean {
  const { kind, metadata } = object
  if (kind === 'List') return true
  const named = isRecord(metadata) && Boolean(metadata.name ?? metadata.generateName)
  return typeof kind === 'string' && kind.endsWith('List') && 'items' in object && !named
}

// The API leaves the type out of the items of a typed list, such as a PodList.
function withTypeOf(list: Readonly<Record<string, unknown>>, item: unknown): unknown {
  if (list.kind === 'List' || !isRecord(item)) return item
  return { apiVersion: list.apiVersion, kind: String(list.kind).replace(/List$/, ''), ...item }
}

/** Keeps one of each set of identical copies, and refuses copies that differ. */
export function mergeCopies(all: readonly Found[]): Manifest[] {
  const kept = new Map<string, Found>()
  for (const found of all) {
    const { apiVersion, kind, metadata } = found.manifest
    const group = apiVersion.slice(0, apiVersion.lastIndexOf('/') + 1)
    const identity = JSON.stringify([group, kind, metadata.namespace ?? 'default', metadata.name])
    const first = kept.get(identity)
    if (first !== undefined && !jsonEqual(withNamespace(first.manifest), withNamespace(found.manifest))) {
      const name = metadata.namespace === undefined ? metadata.name : `${metadata.namespace}/${metadata.name}`
      throw refusal(found.place(), `${kind} ${name} differs from its copy at ${first.place()}`)
    }
    // The copy that names its namespace wins, so the order of the input does not matter.
    if (first?.manifest.metadata.namespace === undefined) kept.set(identity, found)
  }
  return Array.from(kept.values(), ({ manifest }) => manifest)
}

function withNamespace(manifest: Manifest): Manifest {
  return { ...manifest, metadata: { namespace: 'default', ...manifest.metadata } }
}
