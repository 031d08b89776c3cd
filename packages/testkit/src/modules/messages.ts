// What a thread tells the one that started it.
import { InputError } from '@purekube/adapter'
import { messageOf } from '@purekube/adapter/internal/text'
import type { Part } from '../check.js'
import { CheckFailure } from '../report/failure.js'

export type Message =
  | { readonly type: 'warning'; readonly message: string }
  | { readonly type: 'progress'; readonly runs: number }
  | { readonly type: 'done'; readonly part: Part }
  | { readonly type: 'error'; readonly error: PackedError }

/** A cloned error would lose its class and its details. */
interface PackedError {
  readonly name: string
  readonly message: string
  readonly details: Readonly<Record<string, unknown>>
}

const CLASSES = { CheckFailure, InputError, TypeError }

export function packError(error: unknown): PackedError {
  if (!(error instanceof Error)) return { name: 'Error', message: messageOf(error), details: {} }
  const { name, message, stack } = error
  if (!(error instanceof CheckFailure)) return { name, message, details: { stack } }
  const { law, runs, replay, world, diagram } = error
  return { name, message, details: { law, runs, replay, world, diagram } }
}

export function unpackError({ name, message, details }: PackedError): Error {
  const Class = Object.entries(CLASSES).find(([known]) => known === name)?.[1] ?? Error
  const error = new Class(message)
  for (const [detail, value] of Object.entries(details)) Object.defineProperty(error, detail, { value })
  return error
}
