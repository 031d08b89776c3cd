import { Worker } from 'node:worker_threads'
import type { Warnings } from '@purekube/adapter/internal/config'
import { messageOf } from '@purekube/adapter/internal/text'
import type { Part } from '../check.js'
import type { Job } from './job.js'
import { unpackError, type Message } from './messages.js'

/** A run's garbage dies young, so more room for it saves collections. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 96 }

const WORKER = new URL('./worker.js', import.meta.url)

/** Runs each job in a thread of its own. The first that fails ends them all. */
export async function runInThreads(
  jobs: readonly Job[],
  warnings: Warnings,
  onProgress: (runs: number) => void,
): Promise<Part[]> {
  const workers: Worker[] = []
  const runs = jobs.map(() => 0)
  const start = (job: Job, index: number): Promise<Part> =>
    new Promise((resolve, reject) => {
      const worker = new Worker(WORKER, { workerData: job, resourceLimits: RESOURCE_LIMITS })
      workers.push(worker)
      const died = (how: string, cause?: unknown): void =>
        reject(new Error(`a thread that checks ${job.source.path} ended early: ${how}`, { cause }))
      const hear = (message: Message): void => {
        if (message.type === 'done') resolve(message.part)
        else if (message.type === 'error') throw unpackError(message.error)
        else if (message.type === 'warning') warnings.add([message.message])
        else {
          runs[index] = message.runs
          onProgress(runs.reduce((sum, count) => sum + count))
        }
      }
      worker.on('error', (error) => died(messageOf(error), error))
      worker.on('exit', (status) => died(`it exited with status ${status}`))
      worker.on('message', (message: Message) => {
        try {
          hear(message)
        } catch (error) {
          reject(error instanceof Error ? error : new Error(messageOf(error)))
        }
      })
    })
  try {
    return await Promise.all(jobs.map(start))
  } finally {
    await Promise.all(workers.map((worker) => worker.removeAllListeners('message').terminate()))
  }
}
