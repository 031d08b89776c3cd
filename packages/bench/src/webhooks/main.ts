// Requests a second and latency of the webhook server, beside a bare HTTPS server. Each has a process of its own.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { connect } from 'node:tls'
import { parseArgs } from 'node:util'
import { generate } from 'selfsigned'
import { median, percentile } from '../statistics.js'
import { REVIEW } from './review.js'

const { values } = parseArgs({
  options: {
    seconds: { type: 'string', default: '3' },
    rounds: { type: 'string', default: '5' },
    connections: { type: 'string', default: '16' },
  },
})
const [seconds = 0, rounds = 0, connections = 0] = [values.seconds, values.rounds, values.connections].map(
  Number,
)
if (!(seconds > 0 && rounds >= 1 && connections >= 1))
  throw new Error('--seconds, --rounds and --connections take positive numbers')

const host = '127.0.0.1'
const directory = mkdtempSync(join(tmpdir(), 'purekube-bench-'))
const { cert, private: key } = await generate([{ name: 'commonName', value: host }], {
  keyType: 'ec',
  algorithm: 'sha256',
  extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: host }] }],
})
writeFileSync(join(directory, 'tls.crt'), cert)
writeFileSync(join(directory, 'tls.key'), key)

interface Target {
  readonly port: number
  readonly path: string
  /** What each answer must hold. */
  readonly expected: string
}

/** One request after another. Node's HTTP client would cost more than either server, and hide their difference. */
function load({ port, path, expected }: Target, until: number, latencies: number[]): Promise<void> {
  const headers = [`host: ${host}`, 'content-type: application/json', `content-length: ${REVIEW.length}`]
  const request = Buffer.from([`POST ${path} HTTP/1.1`, ...headers, '', REVIEW].join('\r\n'))
  return new Promise((resolve, reject) => {
    let [sent, answer] = [0, '']
    const send = (): void => {
      sent = performance.now()
      answer = ''
      socket.write(request)
    }
    const socket = connect({ host, port, ca: cert }, send).setNoDelay().setEncoding('latin1')
    socket
      .on('error', reject)
      .on('close', () => reject(new Error(`${path} closed the connection: ${answer}`)))
    socket.on('data', (text: string) => {
      answer += text
      const length = Number(/content-length: (\d+)/i.exec(answer)?.[1])
      if (!(answer.length >= answer.indexOf('\r\n\r\n') + 4 + length)) return
      if (!answer.includes(expected)) return reject(new Error(`${path} answered ${answer}`))
      latencies.push(performance.now() - sent)
      if (performance.now() < until) return send()
      resolve()
      socket.destroy()
    })
  })
}

async function measure(target: Target): Promise<{ rate: number; p99: number }> {
  const latencies: number[] = []
  const start = performance.now()
  await Promise.all(
    Array.from({ length: connections }, () => load(target, start + seconds * 1000, latencies)),
  )
  return { rate: (latencies.length * 1000) / (performance.now() - start), p99: percentile(latencies, 0.99) }
}

const children = ['bare', 'purekube'].map((side) =>
  fork(new URL('server.js', import.meta.url), [side, directory]),
)
try {
  const [bare = 0, ours = 0] = await Promise.all(
    children.map(async (child) => Number((await once(child, 'message'))[0])),
  )
  const targets: Record<string, Target> = {
    'bare HTTPS': { port: bare, path: '/', expected: '"allowed":true' },
    validate: { port: ours, path: '/validate--v1-pod', expected: '"allowed":true' },
    mutate: { port: ours, path: '/mutate--v1-pod', expected: '"patchType":"JSONPatch"' },
  }
  const samples: { name: string; rate: number; p99: number; ratio: number }[] = []
  // Round 0 warms up.
  for (let round = 0; round <= rounds; round++) {
    let bareRate: number | undefined
    for (const [name, target] of Object.entries(targets)) {
      const result = await measure(target)
      bareRate ??= result.rate
      if (round > 0) samples.push({ name, ...result, ratio: result.rate / bareRate })
    }
  }
  const row = (name: string): [string, object] => {
    const of = (figure: 'rate' | 'p99' | 'ratio', digits: number): number =>
      Number(median(samples.filter((one) => one.name === name).map((one) => one[figure])).toFixed(digits))
    return [
      name,
      { 'requests a second': of('rate', 0), 'p99, ms': of('p99', 2), 'to the bare rate': of('ratio', 2) },
    ]
  }
  console.log(`A review of ${REVIEW.length} bytes, over ${connections} connections`)
  console.table(Object.fromEntries(Object.keys(targets).map(row)))
} finally {
  for (const child of children) child.kill()
  rmSync(directory, { recursive: true })
}
