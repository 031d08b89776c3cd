import { apiGroup, type Conversion, type Manifest } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import { convertObject } from '@purekube/core/internal/webhooks'
import { stringifyExactly } from './exact-json.js'
import { Refusal } from './limits.js'
import { isObject, requestIn, type Answer } from './review.js'

const TYPE = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'ConversionReview' }

export function answerConversion(conversions: readonly Conversion[], body: unknown): Answer {
  const { uid, objects, desiredAPIVersion } = requestIn(body, TYPE)
  if (typeof desiredAPIVersion !== 'string' || !isList(objects) || !objects.every(isObject))
    throw new Refusal(400, 'the request must have a desiredAPIVersion and a list of objects')
  const reply = (response: object): string => stringifyExactly({ ...TYPE, response: { uid, ...response } })
  const convertedObjects: Manifest[] = []
  for (const object of objects) {
    const conversion = conversions.find(
      ({ hub }) => hub.kind === object.kind && apiGroup(hub.apiVersion) === apiGroup(object.apiVersion),
    )
    if (conversion === undefined)
      throw new Refusal(
        400,
        `only ${conversions.map(({ hub }) => hub.kind).join(', ')} can be converted here`,
      )
    const result = convertObject(conversion, object, desiredAPIVersion)
    if (result._tag === 'Left')
      return { json: reply({ result: { status: 'Failure', message: result.left } }), failure: result.left }
    convertedObjects.push(result.right)
  }
  return { json: reply({ result: { status: 'Success' }, convertedObjects }) }
}
