import { expect, jest, test } from '@jest/globals'
import { eventually } from '@purekube/testkit'
import { ignoringErrors } from '../../src/runtime/telemetry/logger.js'
import { Backlog } from '../../src/runtime/telemetry/stderr.js'

function reader(trouble?: string) {
  const state = { trouble, text: '' }
  const send = (bytes: Buffer) => {
    if (state.trouble) throw Object.assign(new Error('no'), { code: state.trouble })
    state.text += bytes.subarray(0, 3).toString()
    return Math.min(3, bytes.length)
  }
  return { state, backlog: new Backlog(send, 8) }
}

test('a stalled reader gets the lines that fitted, whole, and the number of the rest', async () => {
  const { state, backlog } = reader('EAGAIN')
  for (const text of ['one\n', 'two\n', 'three\nfour\n', 'five\n']) backlog.write(text)
  state.trouble = undefined
  await eventually(() => expect(state.text).toMatch(/^one\ntwo\n\{.*"count":3,"msg":"lost log lines"\}\n$/))
})

test.each(['EPIPE', 'ENOSPC'])('%s costs only the lines, which are counted', (code) => {
  const { state, backlog } = reader(code)
  backlog.write('one\n')
  state.trouble = undefined
  backlog.write('two\n')
  expect(state.text).toMatch(/^two\n\{.*"count":1,/)
})

test("a logger's rejection is handled, whichever realm or library its promise is from", async () => {
  const then = jest.fn()
  ignoringErrors({ info: () => ({ then }) } as never).info({}, 'hello')
  await new Promise(setImmediate)
  expect(then).toHaveBeenCalledWith(expect.any(Function), expect.any(Function))
})
