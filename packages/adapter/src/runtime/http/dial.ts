import { HttpsProxyAgent } from 'hpagent'
import { once } from 'node:events'
import { isIP } from 'node:net'
import { connect, type ConnectionOptions, type TLSSocket } from 'node:tls'
import { urlToHttpOptions } from 'node:url'

interface Tunneller {
  createConnection(options: ConnectionOptions, done: (error: Error | null, socket: TLSSocket) => void): void
}

function tunnel(proxy: URL, options: ConnectionOptions, signal: AbortSignal): Promise<TLSSocket> {
  const agent = new HttpsProxyAgent({ proxy, proxyRequestOptions: { signal } as object })
  const tunneller = agent as unknown as Tunneller
  return new Promise((resolve, reject) =>
    tunneller.createConnection(options, (error, socket) => (error ? reject(error) : resolve(socket))),
  )
}

/** Opens a TLS connection, and lets the server choose between HTTP/2 and HTTP/1.1. */
export async function dial(
  url: URL,
  { tls, proxy }: { readonly tls?: ConnectionOptions; readonly proxy?: URL },
  signal: AbortSignal,
): Promise<TLSSocket> {
  const host = urlToHttpOptions(url).hostname ?? ''
  const options: ConnectionOptions = {
    host,
    port: Number(url.port || 443),
    servername: isIP(host) ? undefined : host,
    ALPNProtocols: ['h2', 'http/1.1'],
    ...tls,
  }
  const socket = proxy ? await tunnel(proxy, options, signal) : connect(options)
  // Whoever uses the socket hears of its errors, and there are moments when no one does.
  socket.on('error', () => undefined).setNoDelay()
  try {
    await once(socket, 'secureConnect', { signal })
    return socket
  } catch (error) {
    socket.destroy()
    throw error
  }
}
