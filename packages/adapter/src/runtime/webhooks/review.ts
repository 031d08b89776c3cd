import type { Manifest } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { Refusal } from './limits.js'

export interface Answer {
  readonly json: string
  /** Why a user's function could not answer. It is fit for the log. */
  readonly failure?: string
}

export type Request = Readonly<Record<string, unknown>> & { readonly uid: string }

export function requestIn(
  body: unknown,
  { apiVersion, kind }: Record<'apiVersion' | 'kind', string>,
): Request {
  if (!isRecord(body) || body.apiVersion !== apiVersion || body.kind !== kind)
    throw new Refusal(400, `the body must have the kind ${kind} and the apiVersion ${apiVersion}`)
  if (!isRecord(body.request) || typeof body.request.uid !== 'string')
    throw new Refusal(400, 'the review lacks a request with a uid')
  return body.request as Request
}

export const isObject = (value: unknown): value is Manifest =>
  isRecord(value) &&
  typeof value.apiVersion === 'string' &&
  typeof value.kind === 'string' &&
  isRecord(value.metadata)
