import type { ApiError } from '@purekube/adapter/internal/ports'
import { apiGroup, jsonEqual, type Json } from '@purekube/core'
import { left, type Either } from 'fp-ts/lib/Either.js'
import { type TypeInfo } from './resource.js'

export type Refusal = Either<ApiError, never>

export const refusal = (code: number, reason: string, message: string): Refusal =>
  left({ type: 'status', code, reason, message })

function describe(noun: string, { apiVersion }: TypeInfo, name: string): string {
  const group = apiGroup(apiVersion)
  return `${noun}${group && '.'}${group} "${name}"`
}

export const badRequest = (message: string): Refusal => refusal(400, 'BadRequest', message)

export const noSuchResource = (): Refusal =>
  refusal(404, 'NotFound', 'the server could not find the requested resource')

export const notFound = (type: TypeInfo, name: string): Refusal =>
  refusal(404, 'NotFound', `${describe(type.plural, type, name)} not found`)

export const forbidden = (type: TypeInfo, name: string, why: string): Refusal =>
  refusal(403, 'Forbidden', `${describe(type.plural, type, name)} is forbidden: ${why}`)

export const alreadyExists = (type: TypeInfo, name: string, terminating: boolean): Refusal =>
  refusal(
    409,
    'AlreadyExists',
    `${terminating ? 'object is being deleted: ' : ''}${describe(type.plural, type, name)} already exists`,
  )

export const MODIFIED =
  'the object has been modified; please apply your changes to the latest version and try again'

export const conflict = (type: TypeInfo, name: string, why: string, noun = type.plural): Refusal =>
  refusal(409, 'Conflict', `Operation cannot be fulfilled on ${describe(noun, type, name)}: ${why}`)

export function invalid(
  type: TypeInfo,
  name: string,
  problems: readonly string[],
  noun = type.kind,
): Refusal {
  const all = problems.length > 1 ? `[${problems.join(', ')}]` : problems.join()
  return refusal(422, 'Invalid', `${describe(noun, type, name)} is invalid: ${all}`)
}

// The problems that make up an `invalid`.

export const invalidValue = (path: string, value: Json | undefined, why: string): string =>
  `${path}: Invalid value: ${JSON.stringify(value ?? null)}: ${why}`

export const required = (path: string): string => `${path}: Required value`

export const duplicate = (path: string, value: Json | undefined): string =>
  `${path}: Duplicate value: ${JSON.stringify(value)}`

export const unsupported = (path: string, value: Json | undefined, supported: readonly Json[]): string =>
  `${path}: Unsupported value: ${JSON.stringify(value)}: supported values: ${supported.map((one) => JSON.stringify(one)).join(', ')}`

export const immutable = (path: string, value: Json | undefined, before: Json | undefined): string[] =>
  jsonEqual(value, before) ? [] : [invalidValue(path, value, 'field is immutable')]
