import { isList } from '../json.js'
import type { Expectation } from './options.js'

interface Versioned {
  readonly apiVersion: string
  readonly fallbackVersions?: readonly string[]
}

/** Each `apiVersion` that a kind may be served as, in the order of preference. */
export function apiVersionsOf({ apiVersion, fallbackVersions = [] }: Versioned): string[] {
  const prefix = apiVersion.slice(0, apiVersion.indexOf('/') + 1)
  return [apiVersion, ...fallbackVersions.map((version) => prefix + version)]
}

const isVersion = (value: unknown): boolean =>
  typeof value === 'string' && /^[a-z]([-a-z0-9]*[a-z0-9])?$/.test(value)

export const someVersions: Expectation = {
  expected: `a list of versions without the group, such as ['v1beta2']`,
  is: (value) => isList(value) && value.every(isVersion),
}
