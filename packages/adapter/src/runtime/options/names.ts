import { createHash } from 'node:crypto'
import type { Loop } from '../../engine/loop.js'
import { InputError } from '../../engine/errors.js'

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?'

/** Refuses what cannot name a namespace. */
export function checkLabel(what: string, name: string): void {
  if (typeof name !== 'string' || name.length > 63 || !new RegExp(`^${LABEL}$`).test(name))
    throw new InputError(
      `${what} ${JSON.stringify(name)} is not valid: use up to 63 lower-case letters, digits and dashes`,
    )
}

/** Refuses what cannot name a Lease or a Secret. */
export function checkSubdomain(what: string, name: string): void {
  if (typeof name !== 'string' || name.length > 253 || !new RegExp(`^${LABEL}(\\.${LABEL})*$`).test(name))
    throw new InputError(
      `${what} ${JSON.stringify(name)} is not valid: use up to 253 lower-case letters, digits, dashes and dots`,
    )
}

export function checkNamespaces(namespaces: readonly string[] | undefined): void {
  if (namespaces === undefined) return
  if (!Array.isArray(namespaces) || namespaces.length === 0)
    throw new InputError('the namespaces to watch must be a list of one or more: leave it out to watch all')
  for (const namespace of namespaces as string[]) checkLabel('namespace', namespace)
}

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 10)

export const controllerNames = (loops: readonly Loop[]): string[] => [
  ...new Set(loops.map((loop) => loop.controller)),
]

/** Names the Lease and the Deployment of some controllers, in whatever order they come. It fits in a label. */
export function defaultName(loops: readonly Loop[]): string {
  const name = ['purekube', ...controllerNames(loops).sort()].join('-')
  return name.length <= 63 ? name : `${name.slice(0, 52)}-${digest(name)}`
}
