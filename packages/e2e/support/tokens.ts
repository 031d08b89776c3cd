// A controller that sends a ConfigMap's value to a service, with a token from a Secret.
import * as k from '@purekube/core'
import { Secret } from '@purekube/core/kinds/core'
import * as t from 'io-ts'
import { at, ConfigMap } from './engine.js'

export const TOKEN = 'hunter2-hunter2'

export const secret = (data: object = { token: btoa(TOKEN) }) =>
  ({ apiVersion: 'v1', kind: 'Secret', metadata: at('creds'), data }) as k.Manifest

export const Service = k.system({
  name: 'service',
  queries: { find: { input: k.struct({ token: t.string }), answer: t.string } },
  commands: { put: { input: k.struct({ tokens: t.array(t.string), value: t.string }) } },
})

/** It quotes the token in its answers and errors, and refuses the value `bad`. */
export const echoing = (sent: string[]) => ({
  find({ token }: { token: string }) {
    sent.push(`find ${token}`)
    return `hello ${token}`
  },
  put({ tokens, value }: { tokens: readonly string[]; value: string }) {
    sent.push(`put ${tokens[0]} ${value}`)
    if (value === 'bad') throw new k.RetryAfter(600, `422 for ${tokens[0]}`, { cause: tokens[0] })
  },
})

export const withToken = k.controller({
  name: 'with-token',
  for: ConfigMap,
  uses: () => [k.writes(ConfigMap, ['patch']), k.reads(Secret), k.talksTo(Service)],
  *observe(key) {
    const map = key.name === 'mirrored' ? yield* k.get(ConfigMap, key) : null
    const token = map && k.secretKeyRef(yield* k.get(Secret, at('creds')), 'token')
    return map && token ? { map, token, found: yield* k.ask(Service, 'find', { token }) } : null
  },
  reconcile(seen) {
    if (seen === null) return []
    const { map, token, found } = seen
    const failed = (error: k.Text) => [k.patch(ConfigMap, map, { data: { error } }), k.fail(error)]
    if (found._tag === 'Left') return failed(found.left.message)
    const put = k.call(Service, 'put', { tokens: [token], value: map.data?.value ?? '' })
    return k.orElse(put, failed)
  },
})
