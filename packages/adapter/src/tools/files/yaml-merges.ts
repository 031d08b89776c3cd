import { isRecord, setMember } from '@purekube/core/internal/json'

/** Stands for an unquoted `<<` among the parsed nodes. */
export const MERGE_KEY = Symbol('<<')

/**
 * The parser follows the standard, where a map's own keys beat merged ones. In kubectl `<<` overwrites
 * the keys above it, and that is what a cluster gets. `nodes` are the map's keys and values in turn.
 */
export function mergeInOrder(map: Record<string, unknown>, nodes: readonly unknown[]): void {
  const lastMerge = nodes.lastIndexOf(MERGE_KEY)
  if (lastMerge <= 0 || lastMerge % 2 !== 0) return
  for (let index = 0; index + 1 < nodes.length; index += 2) {
    const [key, value] = [nodes[index], nodes[index + 1]]
    if (typeof key === 'object') continue
    const sources = key === MERGE_KEY ? [value].flat().reverse() : [{ [String(key)]: value }]
    for (const source of sources.filter(isRecord)) {
      for (const [name, member] of Object.entries(source)) {
        if (member !== MERGE_KEY && Object.hasOwn(map, name)) setMember(map, name, member)
      }
    }
  }
}
