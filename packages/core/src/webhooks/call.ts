import * as E from 'fp-ts/lib/Either.js'
import { decode, type DecodeError } from '../codec/decode.js'
import { deepFreeze, isList, isRecord, MAX_DEPTH } from '../json.js'
import type { Manifest } from '../kubernetes/manifest.js'
import type { Kind, KubeObject } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import { isPlain, typeName } from '../model/options.js'
import { abandonPromises, isPromise } from '../model/promises.js'
import { shortenError } from '../model/text.js'
import { rounded } from './integers.js'

/** What a user's function sees of an object. One that is not stored yet lacks some metadata. */
export function view({ codec }: Kind, object: Manifest): E.Either<DecodeError, KubeObject> {
  const metadata = { uid: '', resourceVersion: '', ...object.metadata, name: object.metadata?.name ?? '' }
  const decoded = decode(codec, rounded({ ...object, metadata }))
  return E.isRight(decoded) ? E.right(deepFreeze(decoded.right)) : decoded
}

/** A mistake in what a function returned. Its message holds no value, so it is never withheld. */
export class BadResult extends Misuse {}

/** Throws a `BadResult` for a promise, and for what JSON would refuse or turn into something else. */
export function checkResult<T>(result: T): T {
  try {
    checkJson(result, 0)
    return result
  } catch (thrown) {
    abandonPromises(result)
    throw thrown
  }
}

function checkJson(value: unknown, depth: number): void {
  if (value === undefined || value === null) return
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return
  if (isPromise(value)) throw new BadResult('it returned a promise, and must not be async')
  if (depth > MAX_DEPTH) throw new BadResult('its result contains itself, or is nested too deeply')
  if (!isList(value) && !(isPlain(value) && Object.prototype.toString.call(value) === '[object Object]')) {
    const found =
      typeof value === 'number' ? value : isPlain(value) ? 'an instance of a class' : typeName(value)
    throw new BadResult(`its result holds ${found}, which is not JSON`)
  }
  for (const item of Object.values(value)) checkJson(item, depth + 1)
}

/** Why a function failed. What it throws about a sensitive object may quote that object. */
export function failureOf(thrown: unknown, sensitive: boolean): string {
  if (sensitive && !(thrown instanceof BadResult))
    return 'the message is withheld, since the kind is sensitive'
  const message = isRecord(thrown) ? thrown.message : thrown
  return typeof message === 'string' ? shortenError(message) : 'it threw something that is no Error'
}
