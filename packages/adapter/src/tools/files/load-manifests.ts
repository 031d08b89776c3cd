import { stat } from 'node:fs/promises'
import type { Manifest } from '@purekube/core'
import { vetArgument, vetOptions } from '../../runtime/options/signature.js'
import { refusal } from '../../runtime/text/refusal.js'
import { decodeText } from '../../runtime/text/encoding.js'
import { manifestFiles } from './folder.js'
import { type Budget, fullBudget, PAST_LIMIT } from '../../runtime/text/limits.js'
import { findManifests, type Found, mergeCopies } from './manifest-set.js'
import { parseDocuments } from './parse-documents.js'
import { reading, readTextFile, readTextStream } from '../../runtime/text/read.js'

const STDIN = '<stdin>'

const objectWith =
  (symbol: symbol) =>
  (value: unknown): boolean =>
    typeof value === 'object' && value !== null && symbol in value

const PATHS = { expected: 'a list', is: objectWith(Symbol.iterator) }
const STREAM = {
  expected: 'a stream',
  is: (value: unknown) => PATHS.is(value) || objectWith(Symbol.asyncIterator)(value),
}
const TEXT = {
  expected: 'a string or bytes',
  is: (value: unknown) => typeof value === 'string' || ArrayBuffer.isView(value),
}

/** Options of {@link loadManifests}. */
export interface LoadManifestsOptions {
  /**
   * What the path `-` reads.
   * @defaultValue `process.stdin`
   */
  readonly stdin?: AsyncIterable<Uint8Array>
}

/**
 * Reads the Kubernetes objects in files, folders and standard input (`-`), in the order found.
 * Folders are searched recursively for `.yaml`, `.yml` and `.json` files that are not hidden.
 * Each file is read as by {@link parseManifests}, and copies are merged across all of them.
 *
 * @throws {@link InputError} for a path that cannot be read, a folder without manifests, or bad content.
 */
export async function loadManifests(
  paths: readonly string[],
  options: LoadManifestsOptions = {},
): Promise<Manifest[]> {
  vetArgument('loadManifests', 'the paths', paths, PATHS)
  vetOptions('loadManifests', options, { known: { stdin: STREAM } })
  const budget = fullBudget()
  const found: Found[][] = []
  for (const path of new Set(paths)) found.push(await inPath(path, budget, options.stdin))
  return mergeCopies(found.flat())
}

/**
 * Parses the Kubernetes objects in YAML or JSON, given as a string or as UTF-8 or UTF-16 bytes.
 * Lists are unpacked and identical copies merged. A missing uid, resourceVersion or namespace stays missing.
 *
 * @param source - What errors call the text. The default is `<text>`.
 * @throws {@link InputError} as `source:line: cause`, for a syntax error, an object without a kind or a name,
 * two differing copies of one object, or input past the limits on size, nesting and aliases.
 */
export function parseManifests(text: string | Uint8Array, source = '<text>'): Manifest[] {
  vetArgument('parseManifests', 'the text', text, TEXT)
  const budget = fullBudget()
  if (text.length > budget.bytes) throw refusal(source, PAST_LIMIT.bytes)
  return mergeCopies(inText(typeof text === 'string' ? text : decodeText(text, source), source, budget))
}

async function inPath(path: string, budget: Budget, stdin?: AsyncIterable<Uint8Array>): Promise<Found[]> {
  if (path === '-') return inText(await readTextStream(stdin ?? process.stdin, STDIN, budget), STDIN, budget)
  const stats = await reading(path, () => stat(path))
  if (!stats.isDirectory()) return inText(await readTextFile(path, budget), path, budget)

  const perFile: Found[][] = []
  for await (const file of manifestFiles(path)) perFile.push(await inPath(file, budget))
  const found = perFile.flat()
  if (found.length === 0) throw refusal(path, 'the folder holds no manifests in .yaml, .yml or .json files')
  return found
}

function inText(text: string, source: string, budget: Budget): Found[] {
  return findManifests(parseDocuments(text, source, budget), source)
}
