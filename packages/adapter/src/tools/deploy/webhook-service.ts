import type { Manifest } from '@purekube/core'
import { X509Certificate } from 'node:crypto'
import { InputError, messageOf } from '../../engine/errors.js'
import { digest } from '../../runtime/options/names.js'
import type { Identity } from './rbac.js'
import type { WebhookEndpoint } from './webhook-configurations.js'

/** Names the Service, the Certificate and its Secret. A Service's name is a label that begins with a letter. */
export function webhookName(name: string): string {
  const plain = `${/^\d/.test(name) ? 'x' : ''}${name}-webhook`
  return plain.length <= 63 ? plain : `${plain.slice(0, 52)}-${digest(plain)}`
}

export const webhookService = (identity: Identity): Manifest => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { ...identity, name: webhookName(identity.name) },
  spec: { selector: identity.labels, ports: [{ name: 'https', port: 443, targetPort: 'webhooks' }] },
})

/**
 * Has cert-manager issue the certificate from an authority that lasts ten years.
 * Were it self-signed, each renewal would change what the API server trusts before the Pods had the new one.
 */
export function certificates(identity: Identity): Manifest[] {
  const name = webhookName(identity.name)
  const [root, authority] = [`${name}-root`, `${name}-ca`]
  const object = (kind: string, name: string, spec: Manifest['spec']): Manifest => ({
    apiVersion: 'cert-manager.io/v1',
    kind,
    metadata: { ...identity, name },
    spec,
  })
  return [
    object('Issuer', root, { selfSigned: {} }),
    object('Certificate', authority, {
      isCA: true,
      commonName: 'webhook authority',
      duration: '87600h0m0s',
      privateKey: { rotationPolicy: 'Never' },
      secretName: authority,
      issuerRef: { kind: 'Issuer', name: root },
    }),
    object('Issuer', authority, { ca: { secretName: authority } }),
    object('Certificate', name, {
      dnsNames: [`${name}.${identity.namespace}.svc`],
      secretName: name,
      issuerRef: { kind: 'Issuer', name: authority },
    }),
  ]
}

/** The Service, trusted through `ca` or else through what cert-manager injects. */
export function serviceEndpoint(
  owner: Pick<Identity, 'name' | 'namespace'>,
  ca: string | undefined,
): WebhookEndpoint {
  const { namespace } = owner
  const name = webhookName(owner.name)
  const trust = ca === undefined ? {} : { caBundle: caBundle(ca) }
  return {
    namespace,
    clientConfig: (path) => ({ service: { namespace, name, path, port: 443 }, ...trust }),
    annotations: ca === undefined ? { 'cert-manager.io/inject-ca-from': `${namespace}/${name}` } : undefined,
  }
}

/** Only the certificates, so that a key in the same file is never published. */
function caBundle(pem: string): string {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]*(-----END CERTIFICATE-----)?/g)
  if (blocks === null) throw new InputError('the webhook CA holds no certificate in PEM')
  try {
    return Buffer.from(blocks.map((block) => new X509Certificate(block).toString()).join('')).toString(
      'base64',
    )
  } catch (error) {
    throw new InputError(`the webhook CA holds a broken certificate: ${messageOf(error)}`, { cause: error })
  }
}
