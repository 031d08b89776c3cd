// One side of the webhook benchmark: `node server.js purekube|bare DIRECTORY`. It sends its parent the port.
import { createLogger } from '@purekube/adapter'
import { configured } from '@purekube/adapter/internal/config'
import { openMetrics, routesOf, serveWebhooks } from '@purekube/adapter/internal/webhooks'
import { admission, only, webhooks } from '@purekube/core'
import { Pod } from '@purekube/core/kinds/core'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'

const [side, certPath = ''] = process.argv.slice(2)
const host = '127.0.0.1'

const Images = only(Pod, { spec: { containers: { name: true, image: true } } })

const policy = admission({
  for: Images,
  mutate: ({ metadata }) => ({ metadata: { labels: { team: metadata.labels?.team ?? 'none' } } }),
  validate: ({ spec }) =>
    (spec?.containers ?? []).map(
      ({ image }, i) =>
        !image?.includes(':') && { field: `spec.containers[${i}].image`, message: 'needs a tag' },
    ),
})

async function purekube(): Promise<number> {
  const routes = routesOf(configured(webhooks('policy', [policy]), {}))
  const { instruments } = await openMetrics(undefined, { workers: () => [] })
  const logger = createLogger({ level: 'warn' })
  return (await serveWebhooks(routes, { host, port: 0, certPath }, { logger, instruments })).port
}

/** The least that any webhook does: it parses the review, and allows it. */
async function bare(): Promise<number> {
  const [cert, key] = ['tls.crt', 'tls.key'].map((name) => readFileSync(join(certPath, name)))
  const server = createServer({ cert, key, keepAliveTimeout: 0 }, (request, response) => {
    const chunks: Buffer[] = []
    request.on('data', (chunk: Buffer) => chunks.push(chunk))
    request.on('end', () => {
      const review = JSON.parse(Buffer.concat(chunks).toString()) as { request: { uid: string } }
      const answer = { ...review, request: undefined, response: { uid: review.request.uid, allowed: true } }
      response.setHeader('content-type', 'application/json').end(JSON.stringify(answer))
    })
  })
  await once(server.listen(0, host), 'listening')
  return (server.address() as AddressInfo).port
}

process.on('disconnect', () => process.exit())
process.send?.(await (side === 'bare' ? bare() : purekube()))
