import { InputError } from '../../engine/errors.js'
import type { KubeConfigCluster } from '../credentials/cluster-credentials.js'
import { proxyFromEnvironment } from './proxy.js'

/** Where requests go. */
export interface Endpoint {
  /** Names the server, and its proxy, in messages. */
  readonly label: string
  readonly origin: URL
  /** What gateways such as Rancher put before every path. */
  readonly prefix: string
  /** The kubeconfig's own, which wins over the environment's. */
  readonly proxy: URL | undefined
}

/** The message leaves out the URL, which may hold a password. */
function parseUrl(field: string, text: string): URL {
  if (!URL.canParse(text)) throw new InputError(`the kubeconfig's ${field} is not a URL`)
  const url = new URL(text)
  if (url.protocol === 'https:' || url.protocol === 'http:') return url
  const note = url.protocol.startsWith('socks') ? ': SOCKS is not supported' : ''
  throw new InputError(`the kubeconfig's ${field} must start with https:// or http://${note}`)
}

export function endpointOf({ server, proxyUrl }: KubeConfigCluster): Endpoint {
  const url = parseUrl('server', server.includes('://') ? server : `https://${server}`)
  const proxy = proxyUrl ? parseUrl('proxy-url', proxyUrl) : undefined
  const through = proxy ?? proxyFromEnvironment(url)
  return {
    label: through ? `${url.origin} through ${through.host}` : url.origin,
    origin: new URL(url.origin),
    prefix: url.pathname.replace(/\/+$/, ''),
    proxy,
  }
}
