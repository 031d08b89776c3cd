import type { JsonObject } from '../../../index.js'
import { TRUSTED_CA } from '../names.js'

const defaultMode = 0o644

function webhookCertificate(secretName: string): JsonObject {
  const items = ['tls.crt', 'tls.key'].map((key) => ({ key, path: key }))
  return { secret: { secretName, items, defaultMode } }
}

const serviceAccountToken = { audience: 'openshift', expirationSeconds: 3600, path: 'token' }
const bundle = { key: 'ca-bundle.crt', path: 'tls-ca-bundle.pem' }

/** The Deployment's volumes, which never vary. */
export const VOLUMES: readonly JsonObject[] = [
  { name: 'machineset-webhook-cert', ...webhookCertificate('machine-api-operator-webhook-cert') },
  { name: 'machine-webhook-cert', ...webhookCertificate('machine-api-operator-machine-webhook-cert') },
  { name: 'bound-sa-token', projected: { sources: [{ serviceAccountToken }], defaultMode } },
  { name: 'config', configMap: { name: 'kube-rbac-proxy', defaultMode } },
  { name: 'machine-api-controllers-tls', secret: { secretName: 'machine-api-controllers-tls', defaultMode } },
  { name: 'trusted-ca', configMap: { name: TRUSTED_CA, items: [bundle], optional: true, defaultMode } },
]
