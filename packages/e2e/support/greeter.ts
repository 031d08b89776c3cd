// A small operator with every type of read. The version 1 journal was recorded from it, so its plans must not change.
import { handle } from '@purekube/adapter'
import * as k from '@purekube/core'
import * as t from 'io-ts'

export const greetingType = {
  apiVersion: 'example.com/v1',
  kind: 'Greeting',
  plural: 'greetings',
  scope: 'Namespaced',
} as const

export const Greeting = k.kind({
  ...greetingType,
  codec: k.struct({
    spec: k.struct({ text: t.string, language: k.optional(t.string), secret: k.optional(t.string) }),
  }),
})

const withData = {
  apiVersion: 'v1',
  scope: 'Namespaced',
  codec: k.struct({ data: k.optional(k.stringMap) }),
} as const
export const ConfigMap = k.kind({ ...withData, kind: 'ConfigMap', plural: 'configmaps' })
export const Secret = k.kind({ ...withData, kind: 'Secret', plural: 'secrets' })

export const dictionary = k.system({
  name: 'dictionary',
  queries: { translate: { input: t.string, answer: t.string } },
  commands: { remember: { input: t.string } },
})

export const dictionaryHandler = (calls: string[] = []) =>
  handle(dictionary, {
    translate(text) {
      if (text === 'untranslatable') throw new Error('no such word')
      return `${text} (translated)`
    },
    remember: (text) => calls.push(text),
  })

function* observe(key: k.Key, config: { suffix: string }) {
  const greeting = yield* k.get(Greeting, key)
  const child = yield* k.get(ConfigMap, key, { fresh: true })
  const { text = '', language, secret: secretName } = greeting?.spec ?? {}
  const secret = secretName ? yield* k.get(Secret, { ...key, name: secretName }) : null
  const translated = language ? yield* k.ask(dictionary, 'translate', secret?.data?.word ?? text) : null
  return { greeting, child, secret, translated, config }
}

export const greeter = k.controller({
  name: 'greeter',
  for: Greeting,
  config: k.struct({ suffix: k.withDefault(t.string, '!') }),
  uses: () => [k.reads(Greeting), k.manages(ConfigMap), k.manages(Secret), k.talksTo(dictionary)],
  observe,
  reconcile({ greeting, child, secret, translated, config }) {
    if (greeting === null) return []
    if (greeting.spec.text === 'throw') throw new Error(`cannot greet ${secret?.data?.word ?? 'anyone'}`)
    if (translated?._tag === 'Left') return [k.fail(translated.left.message)]
    const { name, namespace } = greeting.metadata
    if (secret) {
      const copy = {
        metadata: { name: `${name}-copy`, namespace, annotations: secret.data },
        data: secret.data,
      }
      return k.independently([
        k.orElse(k.create(Secret, copy), () =>
          k.patch(Secret, secret, { data: { ...secret.data, old: null } }),
        ),
        k.call(dictionary, 'remember', secret.data?.word ?? ''),
      ])
    }
    const data = { text: (translated?.right ?? greeting.spec.text) + config.suffix }
    if (child?.data?.text === data.text) return []
    const write = child
      ? k.patch(ConfigMap, child, { data })
      : k.create(ConfigMap, { metadata: { name, namespace }, data })
    return translated ? [write, k.call(dictionary, 'remember', data.text)] : [write]
  },
})

export const census = k.controller({
  name: 'census',
  for: 'singleton',
  uses: () => [k.reads(Greeting)],
  *observe() {
    const greetings = yield* k.tryList(Greeting, { selector: { matchLabels: { counted: 'yes' } } })
    return { greetings, now: yield* k.now() }
  },
  reconcile({ greetings, now }) {
    const broken = greetings.flatMap((one) => (one._tag === 'Left' ? one.left.name : []))
    return broken.length > 0 ? [k.fail(`${broken.join()} of ${greetings.length} at ${k.timestamp(now)}`)] : []
  },
})

export const greetings = k.group('greetings', [greeter, census])

export const greeting = (name: string, spec: k.JsonObject, metadata = {}): k.Manifest => ({
  apiVersion: 'example.com/v1',
  kind: 'Greeting',
  metadata: { name, ...metadata },
  spec,
})

export const configMap = (name: string, text: string): k.Manifest => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name },
  data: { text },
})

export const SECRET_WORD = 'aHVudGVyMg=='

export const secret: k.Manifest = {
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'password' },
  data: { word: SECRET_WORD },
}

/** One key for each way that a reconcile can go. */
export const everyCase = [
  greeting('new', { text: 'hello' }, { labels: { counted: 'yes' } }),
  greeting('stale', { text: 'hello' }),
  configMap('stale', 'bye'),
  greeting('foreign', { text: 'hello', language: 'de' }),
  greeting('unknown', { text: 'untranslatable', language: 'de' }),
  greeting('throws', { text: 'throw' }),
  greeting('broken', { text: 7 }, { labels: { counted: 'yes' } }),
  greeting('private', { text: 'hello', secret: 'password', language: 'de' }),
  secret,
]
