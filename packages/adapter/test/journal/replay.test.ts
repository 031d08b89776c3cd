import { writeFileSync } from 'node:fs'
import { describe, expect, test } from '@jest/globals'
import { InputError, replay } from '@purekube/adapter'
import * as k from '@purekube/core'
import { replayEntry } from '@purekube/testkit'
import * as t from 'io-ts'
import {
  census,
  everyCase,
  greeter,
  Greeting,
  greeting,
  greetings,
  greetingType,
} from '@purekube/e2e/greeter'
import { linesOf, newPath, record, VERSION_1 } from './support.js'

const hello = await record(greeter, [greeting('a', { text: 'hello' })])
const line = linesOf(hello)[0]!

function fileWith(text: string) {
  const path = newPath()
  writeFileSync(path, text)
  return path
}

describe('replay', () => {
  test('finds no difference in the code that recorded, and tells which entries it cannot compare', async () => {
    expect(await replay(await record(greetings, everyCase), greetings)).toMatchObject({
      same: 6,
      differences: [],
      skipped: [
        { key: 'default/broken', reason: 'read-failed' },
        { key: 'default/private', reason: 'redacted' },
      ],
    })
  })

  test('reads a journal that version 1 of the format wrote on a real cluster', async () => {
    const { same, differences, skipped, warnings } = await replay(VERSION_1, greetings)
    expect([same, differences, warnings]).toEqual([linesOf(VERSION_1).length - skipped.length, [], []])
    expect(skipped.map(({ reason }) => reason).sort()).toEqual(['read-failed', 'redacted'])
    const idle = k.group(
      'greetings',
      [greeter, census].map((one) => ({ ...one, reconcile: () => [] })) as k.Controller[],
    )
    expect((await replay(VERSION_1, idle)).differences).toHaveLength(6)
  })

  test('shows both plans where they differ', async () => {
    const { differences } = await replay(hello, { ...greeter, reconcile: () => [k.requeueAfter(5)] })
    expect(differences).toMatchObject([
      {
        line: 1,
        key: 'default/a',
        recorded: { actions: [{ type: 'create' }] },
        replayed: { actions: [k.requeueAfter(5)] },
      },
    ])
  })

  test('reports a read that was not recorded, and never takes it for absent', async () => {
    const curious = {
      ...greeter,
      *observe(key: k.Key, config: { suffix: string }) {
        yield* k.get(Greeting, { ...key, name: 'other' })
        return yield* greeter.observe(key, config)
      },
    }
    expect((await replay(hello, curious)).differences).toMatchObject([
      { replayed: { error: expect.stringMatching(/not recorded.*"name":"other"/) } },
    ])
  })

  test('reports that a reconcile which threw no longer does', async () => {
    const path = await record(greeter, [greeting('a', { text: 'throw' })])
    expect((await replay(path, { ...greeter, reconcile: () => [] })).differences).toMatchObject([
      { recorded: { error: 'cannot greet anyone' }, replayed: { actions: [] } },
    ])
  })

  test('uses the recorded config and never resolves, unless settings are given', async () => {
    const resolving = {
      ...greeter,
      *resolve() {
        return { suffix: yield* k.file('/nonexistent') }
      },
    }
    expect((await replay(hello, resolving)).same).toBe(1)
    expect(
      (await replay(hello, greeter, { config: { greeter: { suffix: '?' } } })).differences,
    ).toMatchObject([{ replayed: { actions: [{ object: { data: { text: 'hello?' } } }] } }])
  })

  test('decodes a value only once, where a codec changes it', async () => {
    const marked = new t.Type<string>(
      'marked',
      t.string.is,
      (input) => t.success(`>${String(input)}`),
      (text) => text.slice(1),
    )
    const Marked = k.kind({ ...greetingType, codec: k.struct({ spec: k.struct({ text: marked }) }) })
    const echo = k.controller({
      name: 'echo',
      for: Marked,
      uses: () => [k.reads(Marked)],
      observe: (key) => k.get(Marked, key),
      reconcile: (seen) => [k.fail(seen?.spec.text ?? '')],
    })
    expect((await replay(await record(echo, [greeting('a', { text: 'hi' })]), echo)).same).toBe(1)
  })

  test('passes over the entries of other controllers', async () => {
    expect((await replay(hello, census)).skipped).toMatchObject([
      { controller: 'greeter', reason: 'other-controller' },
    ])
  })

  test('takes a byte order mark, CRLF, empty lines and fields that a later release adds', async () => {
    const path = fileWith(`\ufeff${line}\r\n\r\n${line.replace(/}$/, ',"later":true}')}`)
    expect(await replay(path, greeter)).toMatchObject({ same: 2, warnings: [] })
  })

  test('skips a torn last line with a warning', async () => {
    const path = fileWith(`${line}\n${line.slice(0, 50)}`)
    expect(await replay(path, greeter)).toMatchObject({
      same: 1,
      warnings: [`${path}:2: skipped a torn last line`],
    })
  })

  test.each([
    ['a torn line before the last', `${line.slice(0, 50)}\n${line}\n`, ':1: not a journal entry'],
    ['a line of YAML', '{kind: ConfigMap}\n', ':1: not a journal entry'],
    ['a later version', `${line}\n{"version":2}\n`, ':2: format version 2 needs a newer purekube'],
    [
      'a field of the wrong type',
      line.replace('"default/a"', '7'),
      ':1: not a journal entry: key: expected a string',
    ],
    ['some other file', 'kind: Pod\n', ':1: not a journal entry'],
  ])('refuses %s, with file and line', async (_, text, message) => {
    const path = fileWith(text)
    await expect(replay(path, greeter)).rejects.toThrow(InputError)
    await expect(replay(path, greeter)).rejects.toThrow(path + message)
  })
})

describe('replayEntry', () => {
  const entryFor = (key: string) => linesOf(VERSION_1).find((one) => JSON.parse(one).key === key)!

  test('gives what is observed, what is planned today and what was recorded', () => {
    const { observed, actions, recorded } = replayEntry(greeter, JSON.parse(line))
    expect(observed.greeting?.spec.text).toBe('hello')
    expect(actions).toMatchObject([{ type: 'create' }])
    expect(recorded).toEqual(actions)
    expect(replayEntry({ ...greeter, reconcile: () => [] }, line)).toMatchObject({ actions: [], recorded })
  })

  test('takes a group, or one of its members', () => {
    expect(replayEntry(greeter, entryFor('default/new'))).toEqual(
      replayEntry(greetings, entryFor('default/new')),
    )
  })

  test('refuses an entry that is redacted, or of another controller', () => {
    expect(() => replayEntry(greetings, entryFor('default/private'))).toThrow('sensitive kind')
    expect(() => replayEntry(census, line)).toThrow('the entry is of greeter, not of census')
  })
})
