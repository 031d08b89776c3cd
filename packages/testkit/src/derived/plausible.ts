// A codec often says no more than `t.string`. Then the name of a field tells what a user would put there.
import type { Manifest } from '@purekube/core'
import { WORDS } from '../arbitraries/kubernetes.js'
import { STORAGE_CLASS } from '../neighbours/node.js'

const SIZE = /^(memory|storage|size|capacity)$/

/** By the last word of a field's name: a value for each of the four words that strings are drawn from. */
const VALUES: readonly (readonly [RegExp, (word: string, index: number) => string])[] = [
  [/^image$/, (_, i) => `example.com/app:${i + 1}`],
  [/^(url|uri|endpoint)$/, (word) => `https://${word}.example.com`],
  [/^(host|hostname|domain)$/, (word) => `${word}.example.com`],
  [/^email$/, (word) => `${word}@example.com`],
  [/^ip$/, (_, i) => `10.0.0.${i + 1}`],
  [/^cidr$/, (_, i) => `10.${i}.0.0/24`],
  [SIZE, (_, i) => `${i + 1}Gi`],
  [/^cpu$/, (_, i) => `${i + 1}00m`],
  [/^(schedule|cron)$/, (_, i) => `0 ${i} * * *`],
  [/^(duration|interval|timeout|period|ttl)$/, (_, i) => `${i + 1}h`],
  [/^(time|timestamp|at)$/, (_, i) => `2030-01-0${i + 1}T00:00:00Z`],
  [/^version$/, (_, i) => `1.${i}.0`],
  [/^path$/, (word) => `/${word}`],
]

const lastWordOf = (name: string): string => (/([A-Z]+|[A-Z]?[a-z]+)$/.exec(name)?.[0] ?? '').toLowerCase()

function plausibleValue(name: string, value: unknown, namespace: string): unknown {
  const word = lastWordOf(name)
  if (word === 'port' && value === 0) return 80
  if (typeof value !== 'string') return value
  // A quantity's type does not say what it measures.
  if (SIZE.test(word) && /^\d+m?$/.test(value)) return '3Gi'
  if (word === 'cpu' && /^\d+[MG]i?$/.test(value)) return '250m'
  if (!WORDS.includes(value)) return value
  // The one class that the kubelet provides.
  if (/^storageClass(Name)?$/.test(name)) return STORAGE_CLASS.metadata.name
  if (word === 'namespace') return namespace
  return VALUES.find(([names]) => names.test(word))?.[1](value, WORDS.indexOf(value)) ?? value
}

/** A drawn object with likely values for its images, sizes, ports and so on. A namespace that it names is `namespace`. */
export function plausible({ metadata, ...content }: Manifest, namespace: string): Manifest {
  const revive = (name: string, value: unknown): unknown => plausibleValue(name, value, namespace)
  return { ...(JSON.parse(JSON.stringify(content), revive) as Manifest), metadata }
}
