import { createPrivateKey, X509Certificate } from 'node:crypto'
import { createSecureContext } from 'node:tls'
import { InputError, messageOf } from '../../engine/errors.js'
import { readTextFileSync } from '../text/read.js'

export interface CertificateFiles {
  readonly certFile: string
  readonly keyFile: string
}

export interface KeyPair {
  readonly cert: string
  readonly key: string
  readonly expires: Date
}

/** Gives `known` itself if the files still hold it. Files that do not make a whole pair are an `InputError`. */
export function readKeyPair({ certFile, keyFile }: CertificateFiles, known?: KeyPair): KeyPair {
  const [cert, key] = [readTextFileSync(certFile), readTextFileSync(keyFile)]
  if (cert === known?.cert && key === known.key) return known
  const certificate = checked(`${certFile} holds no certificate in PEM`, () => new X509Certificate(cert))
  const privateKey = checked(`${keyFile} holds no private key in PEM`, () => createPrivateKey(key))
  if (!certificate.checkPrivateKey(privateKey))
    throw new InputError(`${keyFile} is not the key of ${certFile}`)
  checked(`${certFile} cannot be used`, () => createSecureContext({ cert, key }))
  return { cert, key, expires: new Date(certificate.validTo) }
}

function checked<T>(problem: string, parse: () => T): T {
  try {
    return parse()
  } catch (error) {
    throw new InputError(`${problem}: ${messageOf(error)}`, { cause: error })
  }
}
