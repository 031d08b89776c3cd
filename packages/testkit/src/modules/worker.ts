// What each thread of a check runs.
import { parentPort, workerData } from 'node:worker_threads'
import { Warnings } from '@purekube/adapter/internal/config'
import { runJob, type Job } from './job.js'
import { loadScenario } from './load.js'
import { packError, type Message } from './messages.js'

const send = (message: Message): void => parentPort?.postMessage(message)

const warnings = new Warnings((message) => send({ type: 'warning', message }))
try {
  const job = workerData as Job
  const part = await runJob(await loadScenario(job.source), job, warnings, (runs) =>
    send({ type: 'progress', runs }),
  )
  send({ type: 'done', part })
} catch (error) {
  send({ type: 'error', error: packError(error) })
}
