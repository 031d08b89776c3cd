import { jsonEqual, type JsonObject, type Manifest } from '@purekube/core'
import { immutable, invalidValue, required } from '../errors.js'
import { objectAt, textAt, withMembers } from '../json.js'
import type { Strategy } from '../resource.js'
import { checked, formOf } from './modelled.js'
import { when } from './rules.js'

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

export const configMap = checked('v1', 'ConfigMap', {
  builtIn: true,
  normalize: formOf('v1', 'ConfigMap'),
  validate: dataProblems,
})

function encodeStringData(secret: JsonObject): JsonObject {
  const encoded = Object.entries(objectAt(secret.stringData)).map(
    ([key, text]) => [key, Buffer.from(textAt(text)).toString('base64')] as const,
  )
  return withMembers(secret, {
    data: { ...objectAt(secret.data), ...Object.fromEntries(encoded) },
    stringData: undefined,
  })
}

const secretForm = formOf('v1', 'Secret')

const MOST_BYTES = 1024 * 1024
const REQUIRED_KEYS = new Map([
  ['kubernetes.io/dockercfg', ['.dockercfg']],
  ['kubernetes.io/dockerconfigjson', ['.dockerconfigjson']],
  ['kubernetes.io/ssh-auth', ['ssh-privatekey']],
  ['kubernetes.io/tls', ['tls.crt', 'tls.key']],
])

function contentProblems({ type, data }: Manifest): string[] {
  const bytes = Object.values(objectAt(data)).reduce<number>(
    (sum, value) => sum + Buffer.byteLength(textAt(value), 'base64'),
    0,
  )
  const lacking = REQUIRED_KEYS.get(textAt(type))?.filter((key) => objectAt(data)[key] === undefined) ?? []
  return [
    ...when(bytes > MOST_BYTES, `data: Too long: may not be more than ${MOST_BYTES} bytes`),
    ...lacking.map((key) => required(`data[${key}]`)),
  ]
}

const secretBase: Strategy = {
  builtIn: true,
  normalize: (object) => secretForm(encodeStringData(object)),
  validate: (object, before) => [
    ...(before ? immutable('type', object.type, before.type) : []),
    ...dataProblems(object, before),
  ],
}

export const secret = checked('v1', 'Secret', secretBase, contentProblems)
