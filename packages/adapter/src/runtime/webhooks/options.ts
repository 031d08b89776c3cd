import { advise, expects, vital, type Signature } from '@purekube/core/internal/model'

/** Where `run` serves admission and conversion. */
export interface WebhookOptions {
  /** 0 takes any free port, and -1 serves nothing. Default: 9443. */
  readonly port?: number
  /** The address to listen on. Default: every interface. */
  readonly host?: string
  /** The directory of the certificate and its key. Default: `k8s-webhook-server/serving-certs` in the temporary one. */
  readonly certPath?: string
  /** The certificate's file in that directory. Default: `tls.crt`. */
  readonly certName?: string
  /** The key's file in that directory. Default: `tls.key`. */
  readonly certKey?: string
}

export const WEBHOOK_PORT = 9443

export const WEBHOOKS: Signature<keyof WebhookOptions> = {
  known: {
    port: vital({
      expected: 'a whole number from -1 to 65535',
      is: (value) => Number.isInteger(value) && Number(value) >= -1 && Number(value) <= 65_535,
    }),
    host: vital(expects.name),
    certPath: vital(expects.name),
    certName: vital(expects.name),
    certKey: vital(expects.name),
  },
  refused: {
    certDir: 'call it "certPath"',
    keyName: 'call it "certKey"',
    enabled: 'give webhooks: false to serve none',
    ...advise(['address', 'bindAddress'], 'give { host, port }'),
    ...advise(['cert', 'key', 'certFile', 'keyFile'], 'give { certPath, certName, certKey }'),
    ...advise(['clientCAName', 'clientCaName', 'ca'], 'client certificates are not checked'),
  },
}
