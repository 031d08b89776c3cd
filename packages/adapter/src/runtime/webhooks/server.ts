import { once } from 'node:events'
import { createServer } from 'node:https'
import type { AddressInfo, Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { InputError, messageOf } from '../../engine/errors.js'
import type { Logger } from '../../engine/ports/logger.js'
import { systemClock as clock } from '../clock.js'
import type { Instruments } from '../telemetry/instruments.js'
import { LogSampler, RepeatBackoff } from '../telemetry/throttle.js'
import { readKeyPair, type CertificateFiles, type KeyPair } from './certificate.js'
import { LIMITS, type Limits } from './limits.js'
import { listener } from './listener.js'
import { webhookMetrics } from './metrics.js'
import { WEBHOOK_PORT, type WebhookOptions } from './options.js'
import type { Routes } from './routes.js'

export interface WebhookServer {
  readonly port: number
  /** Why it cannot answer. */
  obstacles(): string[]
  /** Lets the process end while it listens. */
  unref(): void
  /** Finishes the requests that have begun. */
  close(): Promise<void>
}

interface Surroundings {
  readonly logger: Logger
  readonly instruments?: Instruments
  readonly limits?: Limits
}

/** The files are read again and again, since a watch on them ends when a mounted Secret swaps its symlink. */
const REREAD_MILLISECONDS = 1000

/** Longer than the API server's 90 seconds, so that it never sends on a connection that is being closed. */
const IDLE_MILLISECONDS = 120_000

/** How long the requests that have begun may take at the end. */
const CLOSE_MILLISECONDS = 1000

/** Listens over TLS, and follows the certificate's files. It rejects with an `InputError` if it cannot start. */
export async function serveWebhooks(
  routes: Routes,
  options: WebhookOptions,
  { logger, instruments, limits = LIMITS }: Surroundings,
): Promise<WebhookServer> {
  const files = filesOf(options)
  let pair = firstKeyPair(files)
  const metrics = instruments && webhookMetrics(instruments, routes)
  metrics?.onCertificateRead(true)
  const log = new LogSampler(logger, clock)
  const patience = limits.seconds * 1000
  const server = createServer(
    {
      cert: pair.cert,
      key: pair.key,
      handshakeTimeout: patience,
      headersTimeout: patience,
      requestTimeout: patience,
      connectionsCheckingInterval: patience / 5,
      keepAliveTimeout: IDLE_MILLISECONDS,
    },
    listener({ routes, limits, log, metrics }),
  )
  const sockets = new Set<Socket>()
  server.on('connection', (socket: Socket) => sockets.add(socket.on('close', () => sockets.delete(socket))))
  const wanted = options.port ?? WEBHOOK_PORT
  try {
    await once(server.listen(wanted, options.host ?? undefined), 'listening')
  } catch (error) {
    throw new InputError(`cannot use the webhook port ${wanted}: ${messageOf(error)}`, { cause: error })
  }
  server.on('error', (error) => logger.warn({ error: error.message }, 'cannot accept a connection'))
  const { port } = server.address() as AddressInfo
  logger.info({ port, paths: [...routes.keys()], expires: pair.expires }, 'serving webhooks')

  const complaints = new RepeatBackoff(clock)
  const rereading = setInterval(() => {
    try {
      const found = readKeyPair(files, pair)
      if (found !== pair) {
        server.setSecureContext({ cert: found.cert, key: found.key })
        logger.info({ expires: found.expires }, 'took up a new webhook certificate')
      }
      pair = found
      metrics?.onCertificateRead(true)
    } catch (thrown) {
      const error = messageOf(thrown)
      metrics?.onCertificateRead(false)
      if (complaints.isDue(error)) logger.warn({ error }, 'keeping the last webhook certificate')
    }
  }, REREAD_MILLISECONDS).unref()

  return {
    port,
    obstacles: () =>
      pair.expires.getTime() < Date.now()
        ? [`the webhook certificate expired at ${pair.expires.toISOString()}`]
        : [],
    unref() {
      server.on('connection', (socket: Socket) => socket.unref()).unref()
    },
    async close() {
      clearInterval(rereading)
      const cancel = clock.after(CLOSE_MILLISECONDS, () => sockets.forEach((socket) => socket.destroy()))
      await once(server.close(), 'close')
      cancel()
      log.flush()
    },
  }
}

function filesOf({ certPath, certName, certKey }: WebhookOptions): CertificateFiles {
  const directory = certPath ?? join(tmpdir(), 'k8s-webhook-server', 'serving-certs')
  return {
    certFile: resolve(directory, certName ?? 'tls.crt'),
    keyFile: resolve(directory, certKey ?? 'tls.key'),
  }
}

function firstKeyPair(files: CertificateFiles): KeyPair {
  try {
    return readKeyPair(files)
  } catch (error) {
    const advice = 'give the directory of a certificate and its key, or the webhook port -1 to serve none'
    throw new InputError(`cannot serve webhooks: ${messageOf(error)}; ${advice}`, { cause: error })
  }
}
