import { expect, test } from '@jest/globals'
import { controller, create, kind, list, manages, type Plan } from '@purekube/core'
import { right } from 'fp-ts/lib/Either.js'
import { createEngine } from '../../src/engine/engine.js'
import { loopsOf } from '../../src/engine/loop.js'
import type { ApiServer, WatchSink } from '../../src/engine/ports/api-server.js'
import { systemClock } from '../../src/runtime/clock.js'

const Pod = kind({ apiVersion: 'v1', kind: 'Pod', plural: 'pods', scope: 'Namespaced' })

/** Lists come in two empty pages, and a create is stored at version 7. The watch shows only what the test sends. */
async function runOnce(plan: Plan) {
  const sent: string[] = []
  const sinks: WatchSink[] = []
  const main: ApiServer = {
    send: (request, purpose) => async () => {
      sent.push(`${request.verb} for ${purpose ? (purpose.effect ?? purpose.read).type : 'the engine'}`)
      if (request.verb !== 'list') return right({ metadata: { name: 'a', uid: 'u', resourceVersion: '7' } })
      return right({
        metadata: { resourceVersion: '1', continue: request.continue ? '' : 'more' },
        items: [],
      })
    },
    watch: (_collection, _version, sink) => (sinks.push(sink), () => undefined),
  }
  const definition = controller({
    name: 'test',
    for: 'singleton',
    uses: () => [manages(Pod)],
    observe: () => list(Pod, { fresh: true }),
    reconcile: () => plan,
  })
  let finished = 0
  const engine = createEngine({
    loops: loopsOf(definition, {}),
    clusters: { main },
    clock: systemClock,
    listener: (report) => report.type === 'finished' && finished++,
  })
  engine.watch()
  await engine.until(() => engine.unsynced().length === 0)
  engine.work()
  await engine.until(() => finished === 1)
  return { engine, sent, sink: sinks[0]! }
}

const creation = [create(Pod, { metadata: { name: 'a', namespace: 'default' } })]

test('each request says what it is for, the later pages of a fresh list too', async () => {
  const { engine, sent } = await runOnce(creation)
  engine.halt()
  expect(sent).toEqual([
    'list for the engine',
    'list for the engine',
    'list for list',
    'list for list',
    'create for create',
  ])
})

test('a bookmark ends the wait for a write that the watch does not show', async () => {
  const { engine, sink } = await runOnce(creation)
  engine.wake(engine.activeKeys()[0]!, 'the test')
  const readyAfter = (resourceVersion: string) => {
    sink.event({ type: 'BOOKMARK', object: { metadata: { resourceVersion } } })
    return engine.status()[0]?.queued.routine
  }
  const ready = [readyAfter('6'), readyAfter('7')]
  engine.halt()
  expect(ready).toEqual([0, 1])
})
