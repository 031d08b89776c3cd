import { handle, run, type ClusterCredentials, type HandlerContext, type RunOptions } from '@purekube/adapter'
import { call, controller, system, talksTo, type Plan } from '@purekube/core'
import * as t from 'io-ts'
import type { LogLine } from './cluster.js'

export const bell = system({ name: 'bell', commands: { ring: { input: t.string } } })

/** It uses no kind, so it runs without an API server. */
export const ringer = (plan: Plan = [call(bell, 'ring', 'one'), call(bell, 'ring', 'two')]) =>
  controller({
    name: 'ringer',
    for: 'singleton',
    uses: () => [talksTo(bell)],
    *observe() {
      return {}
    },
    reconcile: () => plan,
  })

export const credentials = (server: string, namespace?: string): ClusterCredentials => ({
  getCurrentContext: () => 'test',
  getContextObject: () => ({ namespace }),
  getCurrentCluster: () => ({ server }),
  getCurrentUser: () => null,
})

export function recordingLogger() {
  const logs: LogLine[] = []
  const at = (level: string) => (fields: object, msg: string) => void logs.push({ ...fields, level, msg })
  return { logs, logger: { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') } }
}

export function start(
  options: Partial<RunOptions> = {},
  ring: (input: string, context: HandlerContext) => unknown = () => undefined,
  plan?: Plan,
) {
  const { logs, logger } = recordingLogger()
  const rung: string[] = []
  const aborter = new AbortController()
  const running = run(ringer(plan), {
    clusters: { main: credentials('https://unused.invalid') },
    handlers: [handle(bell, { ring: (input, context) => (rung.push(input), ring(input, context)) })],
    logger,
    signal: aborter.signal,
    ...options,
  })
  return { ...running, logs, rung, signal: aborter.signal, stop: () => (aborter.abort(), running.done) }
}
