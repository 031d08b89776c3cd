// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type CertificateSigningRequest = {
  readonly apiVersion?: 'certificates.k8s.io/v1'
  readonly kind?: 'CertificateSigningRequest'
  readonly metadata: purekube.NewMetadata
  readonly spec: CertificateSigningRequestSpec
  readonly status?: purekube.WrittenStatus<CertificateSigningRequestStatus>
}
export const CertificateSigningRequest = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: CertificateSigningRequestSpec
  readonly status?: CertificateSigningRequestStatus
}, 'Cluster'>, CertificateSigningRequest>({ apiVersion: 'certificates.k8s.io/v1', kind: 'CertificateSigningRequest', plural: 'certificatesigningrequests', scope: 'Cluster' }, '{"title":"CertificateSigningRequest","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, CertificateSigningRequestSpec, CertificateSigningRequestStatus])

export type CertificateSigningRequestCondition = {
  readonly lastTransitionTime?: string
  readonly lastUpdateTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const CertificateSigningRequestCondition = purekube.generatedCodec<CertificateSigningRequestCondition>('CertificateSigningRequestCondition', '{"title":"CertificateSigningRequestCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"lastUpdateTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type CertificateSigningRequestSpec = {
  readonly expirationSeconds?: number
  readonly extra?: { readonly [key: string]: readonly string[] }
  readonly groups?: readonly string[]
  readonly request: string
  readonly signerName: string
  readonly uid?: string
  readonly usages?: readonly ('any' | 'cert sign' | 'client auth' | 'code signing' | 'content commitment' | 'crl sign' | 'data encipherment' | 'decipher only' | 'digital signature' | 'email protection' | 'encipher only' | 'ipsec end system' | 'ipsec tunnel' | 'ipsec user' | 'key agreement' | 'key encipherment' | 'microsoft sgc' | 'netscape sgc' | 'ocsp signing' | 's/mime' | 'server auth' | 'signing' | 'timestamping')[]
  readonly username?: string
}
export const CertificateSigningRequestSpec = purekube.generatedCodec<CertificateSigningRequestSpec>('CertificateSigningRequestSpec', '{"title":"CertificateSigningRequestSpec","type":"object","required":["request","signerName"],"properties":{"expirationSeconds":{"type":"integer","format":"int32"},"extra":{"type":"object","additionalProperties":{"type":"array","items":{"type":"string"}}},"groups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"request":{"type":"string","format":"byte","x-kubernetes-list-type":"atomic"},"signerName":{"type":"string"},"uid":{"type":"string"},"usages":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["any","cert sign","client auth","code signing","content commitment","crl sign","data encipherment","decipher only","digital signature","email protection","encipher only","ipsec end system","ipsec tunnel","ipsec user","key agreement","key encipherment","microsoft sgc","netscape sgc","ocsp signing","s/mime","server auth","signing","timestamping"]}},"username":{"type":"string"}}}')

export type CertificateSigningRequestStatus = {
  readonly certificate?: string
  readonly conditions?: readonly CertificateSigningRequestCondition[]
}
export const CertificateSigningRequestStatus = purekube.generatedCodec<CertificateSigningRequestStatus>('CertificateSigningRequestStatus', '{"title":"CertificateSigningRequestStatus","type":"object","properties":{"certificate":{"type":"string","format":"byte","x-kubernetes-list-type":"atomic"},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}}}}', (): object[] => [CertificateSigningRequestCondition])
