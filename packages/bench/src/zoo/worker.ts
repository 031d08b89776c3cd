// A thread that answers each pattern's number with its verdict.
import { parentPort, workerData } from 'node:worker_threads'
import { patternNumbered } from './patterns.js'
import { judge } from './verdict.js'

parentPort?.on('message', (number: number) => {
  void judge(patternNumbered(number), workerData as number).then((verdict) =>
    parentPort?.postMessage(verdict),
  )
})
