import { isList, isRecord } from '../json.js'
import { fromBase64 } from '../kubernetes/base64.js'
import type { Declaring } from './declaring.js'
import { formatKey } from './key.js'
import type { KubeObject } from './kind.js'
import { Misuse } from './misuse.js'
import { checkArgument, expects, type Expectation } from './options.js'

/** Stands for the text under one key of a Secret. The runtime fills it in for a handler or a model. */
export type SecretKeyRef = {
  readonly $secretKeyRef: { readonly namespace?: string; readonly name: string; readonly key: string }
}

/** The input of a query or a command, in which a {@link SecretKeyRef} may stand for any string. */
export type WithSecretKeyRefs<T> = T extends string
  ? string extends T
    ? T | SecretKeyRef
    : T
  : T extends readonly (infer Item)[]
    ? Item[] extends T
      ? readonly WithSecretKeyRefs<Item>[]
      : { readonly [K in keyof T]: WithSecretKeyRefs<T[K]> }
    : T extends object
      ? { readonly [K in keyof T]: WithSecretKeyRefs<T[K]> }
      : T

// A reference is known by its identity, so no JSON can pass for one. Until one is made, no input is searched.
let sources: WeakMap<object, Readonly<Record<string, string | undefined>>> | undefined

const aSecret: Expectation = {
  expected: 'an observed Secret, or null',
  is: (value) => value === null || value === undefined || (isRecord(value) && isRecord(value.metadata)),
}

/**
 * A stand-in for a value of an observed Secret, for the input of `ask` or `call`. The handler gets the decoded text,
 * and no plan or journal holds it. It is `undefined` if there is no such Secret or key.
 */
export function secretKeyRef<
  T extends KubeObject & { readonly data?: Readonly<Record<string, string | undefined>> },
>(secret: (T & Declaring<T, 'data'>) | null | undefined, key: string): SecretKeyRef | undefined {
  checkArgument('secretKeyRef', 'the first argument', secret, aSecret)
  checkArgument('secretKeyRef', 'the key', key, expects.string)
  if (!secret?.data || !Object.hasOwn(secret.data, key)) return undefined
  const { namespace, name } = secret.metadata
  const refuse = (): never => {
    throw new Misuse(
      'the value of a secretKeyRef is not known here: give it a field of its own in the input, and build the text in the handler',
    )
  }
  const ref = { $secretKeyRef: Object.freeze({ namespace, name, key }) }
  sources ??= new WeakMap()
  sources.set(ref, secret.data)
  return Object.freeze(Object.defineProperty(ref, Symbol.toPrimitive, { value: refuse }))
}

/** Whether `secretKeyRef` made this very value. */
export const isSecretKeyRef = (value: unknown): value is SecretKeyRef =>
  isRecord(value) && sources?.has(value) === true

export function holdsSecretKeyRef(input: unknown, seen?: Set<object>): boolean {
  if (sources === undefined || typeof input !== 'object' || input === null) return false
  if (sources.has(input)) return true
  if (seen?.has(input) || ArrayBuffer.isView(input)) return false
  const visited = (seen ?? new Set()).add(input)
  return Object.values(input).some((item) => holdsSecretKeyRef(item, visited))
}

/** An input with the text in place of each reference. What holds none is not copied. */
export function fillSecretKeyRefs(input: unknown, onText?: (text: string) => void): unknown {
  if (!holdsSecretKeyRef(input)) return input
  if (isSecretKeyRef(input)) {
    const text = textOf(input)
    onText?.(text)
    return text
  }
  if (isList(input)) return input.map((item) => fillSecretKeyRefs(item, onText))
  return Object.fromEntries(
    Object.entries(input as object).map(([name, item]) => [name, fillSecretKeyRefs(item, onText)]),
  )
}

function textOf(ref: SecretKeyRef): string {
  const { key, ...secret } = ref.$secretKeyRef
  try {
    return fromBase64(sources?.get(ref)?.[key] as string)
  } catch {
    throw new Misuse(`the key ${key} of Secret ${formatKey(secret)} is not UTF-8 text in base64`)
  }
}
