import { isList, isRecord } from '@purekube/core/internal/json'
import {
  advise,
  checkArgument,
  checkOptions,
  type Expectation,
  Misuse,
  type Signature,
} from '@purekube/core/internal/model'
import { InputError } from '../../engine/errors.js'

export function asInput<T>(check: () => T): T {
  try {
    return check()
  } catch (error) {
    throw error instanceof Misuse ? new InputError(error.message, { cause: error }) : error
  }
}

/** Throws an `InputError` for options that would give a wrong result, and gives a warning for each harmless one. */
export const optionWarnings = (where: string, options: unknown, signature: Signature): string[] =>
  asInput(() => checkOptions(where, options, signature))

/** The same, for a function that has no log and no `onWarning`: Node prints the warnings. */
export function vetOptions(where: string, options: unknown, signature: Signature): void {
  for (const warning of optionWarnings(where, options, signature)) process.emitWarning(warning)
}

export const vetArgument = (where: string, name: string, value: unknown, expectation: Expectation): void =>
  asInput(() => checkArgument(where, name, value, expectation))

export const hasMethod = (value: unknown, name: string): boolean =>
  isRecord(value) && typeof value[name] === 'function'

export const HANDLERS: Expectation = {
  expected: 'a list of what handle() returns',
  is: (value) => isList(value) && value.every((one) => hasMethod(one, 'perform')),
}

export const PATH: Expectation = {
  expected: 'the path of a file',
  is: (value) => typeof value === 'string' || value instanceof URL,
}

export const SHARD: Expectation = {
  expected: `a label selector as text, such as 'shard=a'`,
  is: (value) => typeof value === 'string',
  vital: true,
}

/** Ignoring one of these would reach further than the caller meant, or another cluster. */
export const SCOPE_ADVICE = {
  ...advise(['namespace', 'watchNamespace', 'watchNamespaces'], 'give a list as "namespaces"'),
  ...advise(['selector', 'labelSelector', 'fieldSelector'], 'give it to an entry of uses, or run a "shard"'),
  ...advise(['context', 'kubeconfig'], 'give it to loadKubeConfig(), and the result as clusters.main'),
  settings: 'give them as "config", by the name of the controller',
}
