import * as fs from 'node:fs'
import { describe, expect, test } from '@jest/globals'
import { InputError, replay } from '@purekube/adapter'
import { controller, kind, reads, struct, tryList } from '@purekube/core'
import { eventually } from '@purekube/testkit'
import * as t from 'io-ts'
import { openJournal } from '../../src/runtime/journal/writer.js'
import { greeter, greeting, secret, SECRET_WORD } from '@purekube/e2e/greeter'
import { finishedReports, linesOf, newPath, record } from './support.js'

const hello = [greeting('a', { text: 'hello' })]
const report = (await finishedReports(greeter, hello))[0]!
const lineBytes = fs.statSync(await record(greeter, hello)).size

function listeningLogger() {
  const logs: object[] = []
  const at = (level: string) => (fields: object) => void logs.push({ level, ...fields })
  return { logs, debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') }
}

describe('the journal', () => {
  test('has a line for each finished reconcile, and none for one that waits', async () => {
    const path = newPath()
    const journal = openJournal(path, undefined)
    journal.listener({ type: 'planned', reconcile: report.reconcile })
    journal.listener({ ...report, outcome: { type: 'waiting' } })
    journal.listener(report)
    await journal.close()
    const name = { namespace: 'default', name: 'a' }
    expect(linesOf(path).map((line) => JSON.parse(line))).toEqual([
      {
        version: 1,
        time: expect.stringMatching(/^\d{4}-.*Z$/),
        controller: 'greeter',
        key: 'default/a',
        cause: 'a test',
        config: { suffix: '!' },
        reads: [
          {
            read: { type: 'get', apiVersion: 'example.com/v1', kind: 'Greeting', ...name },
            objects: [{ metadata: expect.objectContaining(name), spec: { text: 'hello' } }],
          },
          { read: { type: 'get', apiVersion: 'v1', kind: 'ConfigMap', ...name, fresh: true }, objects: [] },
        ],
        actions: report.reconcile.actions,
        results: [],
        outcome: { type: 'success' },
      },
    ])
  })

  test('spells an object once, however many keys list it', async () => {
    let spelt = 0
    const text = new t.Type('text', t.string.is, t.string.validate, (value) => (spelt++, value))
    const type = { apiVersion: 'example.com/v1', kind: 'Greeting', plural: 'greetings' }
    const Listed = kind({ ...type, scope: 'Namespaced', codec: struct({ spec: struct({ text }) }) })
    const lister = controller({
      name: 'lister',
      for: Listed,
      uses: () => [reads(Listed)],
      *observe({ name }) {
        const others = { matchExpressions: [{ key: 'name', operator: 'NotIn', values: [name] }] }
        return [yield* tryList(Listed), yield* tryList(Listed, { selector: name < 'g2' ? others : {} })]
      },
      reconcile: () => [],
    })
    const all = Array.from({ length: 40 }, (_, i) => {
      const one = greeting(`g${i}`, { text: i === 0 ? (0 as never) : `\u009b${i}` })
      return { ...one, metadata: { ...one.metadata, labels: { name: `g${i}` } } }
    })
    const path = await record(lister, all)
    expect(spelt).toBe(39)
    expect(fs.readFileSync(path, 'utf8')).not.toContain('\u009b')
    for (const { key, reads } of linesOf(path).map((line) => JSON.parse(line))) {
      const names = reads.map(({ objects }) => objects.map(({ metadata }) => `default/${metadata.name}`))
      expect([names[0].length, reads[0].undecodable.length]).toEqual([39, 1])
      expect(names[1]).toEqual(names[0].filter((name) => name !== key || key >= 'default/g2'))
    }
    expect(await replay(path, lister)).toMatchObject({ differences: [], skipped: [] })

    // Entries that wait with the same list hold it once.
    const other = newPath()
    const queueBytes = 3 * linesOf(path).at(-1)!.length
    const journal = openJournal(other, undefined, { fileBytes: Infinity, queueBytes })
    const last = (await finishedReports(lister, all)).at(-1)!
    for (let i = 0; i < 20; i++) journal.listener(last)
    await journal.close()
    expect(linesOf(other)).toHaveLength(20)
  })

  test('is for its owner alone, also where the file was there before', async () => {
    const existing = newPath()
    fs.writeFileSync(existing, '', { mode: 0o644 })
    for (const path of [newPath(), existing])
      expect(fs.statSync(await record(greeter, hello, path)).mode & 0o777).toBe(0o600)
  })

  test('holds no value of a Secret, nor what was asked, called or thrown with it', async () => {
    const specs = [{ text: 'hi', language: 'de' }, { text: 'throw' }]
    const path = await record(greeter, [
      secret,
      ...specs.map((spec, i) => greeting(`g${i}`, { ...spec, secret: 'password' })),
    ])
    expect(fs.readFileSync(path, 'utf8')).not.toContain(SECRET_WORD)
    expect(await replay(path, greeter)).toMatchObject({
      differences: [],
      skipped: [{ reason: 'redacted' }, { reason: 'redacted' }],
    })
  })

  test('holds no raw control character', async () => {
    const path = await record(greeter, [greeting('a', { text: '\u009b\u2028\u001b' })])
    expect(fs.readFileSync(path, 'utf8')).toMatch(/^[ -~]+\n$/)
    expect((await replay(path, greeter)).same).toBe(1)
  })

  test('is rotated at its limit, and keeps one older file', async () => {
    const path = newPath()
    for (let i = 0; i < 8; i++) {
      const journal = openJournal(path, undefined, { fileBytes: 3 * lineBytes, queueBytes: lineBytes })
      journal.listener(report)
      await journal.close()
    }
    expect([linesOf(path).length, linesOf(`${path}.1`).length, fs.existsSync(`${path}.2`)]).toEqual([
      2,
      3,
      false,
    ])
    expect(fs.statSync(path).mode & 0o777).toBe(0o600)
  })

  test('drops entries rather than queue them without end, and says so once', async () => {
    const [path, logger] = [newPath(), listeningLogger()]
    const journal = openJournal(path, logger, { fileBytes: Infinity, queueBytes: 3 * lineBytes })
    for (let i = 0; i < 10; i++) journal.listener(report)
    await journal.close()
    expect(linesOf(path)).toHaveLength(3)
    expect(logger.logs).toMatchObject([{ level: 'warn' }, { level: 'info', lost: 7 }])
  })

  test('outlives a file that cannot be written, says so once, and goes on when it can', async () => {
    const [path, logger] = [newPath(), listeningLogger()]
    const journal = openJournal(path, logger, { fileBytes: lineBytes, queueBytes: Infinity })
    fs.mkdirSync(`${path}.1`)
    for (let i = 0; i < 3; i++) journal.listener(report)
    await eventually(() => expect(logger.logs).toHaveLength(1))
    journal.listener(report)
    await journal.settled()
    fs.rmdirSync(`${path}.1`)
    journal.listener(report)
    await journal.close()
    expect([linesOf(path).length, linesOf(`${path}.1`).length]).toEqual([1, 1])
    expect(logger.logs).toMatchObject([
      { level: 'warn', error: expect.stringContaining('EISDIR') },
      { lost: 3 },
    ])
  })

  test.each([
    ['a torn entry', (line: string) => line + line.slice(0, 40), 2],
    ['a long torn entry', (line: string) => line + line.slice(0, 40) + 'x'.repeat(200_000), 2],
    ['a few bytes', (line: string) => line.slice(0, 4), 1],
    ['a whole entry without its line break', (line: string) => line.trim(), 2],
  ])('is whole again when it is appended to after %s', async (_, tear, entries) => {
    const path = await record(greeter, hello)
    fs.writeFileSync(path, tear(fs.readFileSync(path, 'utf8')))
    await record(greeter, hello, path)
    expect(await replay(path, greeter)).toEqual({ same: entries, differences: [], skipped: [], warnings: [] })
  })

  test('is refused at start for a path that cannot be opened, or a file that is no journal', () => {
    expect(() => openJournal(`${newPath()}/below`, undefined)).toThrow(InputError)
    const notes = newPath()
    fs.writeFileSync(notes, 'my notes')
    expect(() => openJournal(notes, undefined)).toThrow(`${notes}: cannot be opened as a journal: it exists`)
    expect(fs.readFileSync(notes, 'utf8')).toBe('my notes')
  })
})
