import { isRecord } from '@purekube/core/internal/json'
import { refusal } from '../../runtime/text/refusal.js'
import { fullBudget } from '../../runtime/text/limits.js'
import { parseDocuments } from './parse-documents.js'
import { readTextFile } from '../../runtime/text/read.js'

/**
 * Reads a YAML or JSON file that maps each controller's name to its settings. An empty file is an empty map.
 * The settings are checked later, by the controllers' codecs.
 *
 * @throws {@link InputError} for a file that cannot be read, a syntax error, a duplicate key, or content that is no map.
 */
export async function loadConfig(path: string): Promise<Record<string, unknown>> {
  const settings = new Map<string, unknown>()
  for (const { value, lineOf } of parseDocuments(await readTextFile(path), path, fullBudget())) {
    if (!isRecord(value))
      throw refusal(`${path}:${lineOf([])}`, 'expected a map from controller names to settings')
    for (const [name, section] of Object.entries(value)) {
      if (settings.has(name)) throw refusal(`${path}:${lineOf([name])}`, `duplicate key ${name}`)
      settings.set(name, section)
    }
  }
  return Object.fromEntries(settings)
}
