import { jsonEqual, type JsonObject, type Manifest } from '@purekube/core'
import { immutable, invalidValue } from '../errors.js'
import { objectAt, textAt, withMembers } from '../json.js'
import type { Strategy } from '../resource.js'
import { storedForm } from './normal-form.js'

const KEY = /^(?!\.$|\.\.)[-.\w]{1,253}$/

function dataProblems(object: Manifest, before?: Manifest): string[] {
  const frozen = before?.immutable === true ? ['immutable', 'data', 'binaryData'] : []
  return [
    ...frozen
      .filter((field) => !jsonEqual(object[field], before?.[field]))
      .map((field) => `${field}: Forbidden: field is immutable when \`immutable\` is set`),
    ...Object.entries(objectAt(object.data)).flatMap(([key, value]) => {
      if (typeof value !== 'string') return [invalidValue(`data[${key}]`, typeof value, 'must be a string')]
      return KEY.test(key)
        ? []
        : [invalidValue(`data[${key}]`, key, "must consist of alphanumeric characters, '-', '_' or '.'")]
    }),
  ]
}

export const configMap: Strategy = {
  builtIn: true,
  normalize: storedForm({ omitEmpty: ['data', 'binaryData'] }),
  validate: dataProblems,
}

function encodeStringData(secret: JsonObject): JsonObject {
  const encoded = Object.entries(objectAt(secret.stringData)).map(
    ([key, text]) => [key, Buffer.from(textAt(text)).toString('base64')] as const,
  )
  return withMembers(secret, {
    data: { ...objectAt(secret.data), ...Object.fromEntries(encoded) },
    stringData: undefined,
  })
}

const secretForm = storedForm({ omitEmpty: ['data', 'type'], defaults: { type: 'Opaque' } })

export const secret: Strategy = {
  builtIn: true,
  normalize: (object) => secretForm(encodeStringData(object)),
  validate: (object, before) => [
    ...(before ? immutable('type', object.type, before.type) : []),
    ...dataProblems(object, before),
  ],
}
