// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type SelfSubjectReview = {
  readonly apiVersion?: 'authentication.k8s.io/v1'
  readonly kind?: 'SelfSubjectReview'
  readonly metadata: purekube.NewMetadata
  readonly status?: purekube.WrittenStatus<SelfSubjectReviewStatus>
}
export const SelfSubjectReview = purekube.generatedKind<purekube.WholeObject<{
  readonly status?: SelfSubjectReviewStatus
}, 'Cluster'>, SelfSubjectReview>({ apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview', plural: 'selfsubjectreviews', scope: 'Cluster' }, '{"title":"SelfSubjectReview","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"status":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, SelfSubjectReviewStatus])

export type SelfSubjectReviewStatus = {
  readonly userInfo?: UserInfo
}
export const SelfSubjectReviewStatus = purekube.generatedCodec<SelfSubjectReviewStatus>('SelfSubjectReviewStatus', '{"title":"SelfSubjectReviewStatus","type":"object","properties":{"userInfo":{"$ref":0}}}', (): object[] => [UserInfo])

export type TokenReview = {
  readonly apiVersion?: 'authentication.k8s.io/v1'
  readonly kind?: 'TokenReview'
  readonly metadata: purekube.NewMetadata
  readonly spec: TokenReviewSpec
  readonly status?: purekube.WrittenStatus<TokenReviewStatus>
}
export const TokenReview = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: TokenReviewSpec
  readonly status?: TokenReviewStatus
}, 'Cluster'>, TokenReview>({ apiVersion: 'authentication.k8s.io/v1', kind: 'TokenReview', plural: 'tokenreviews', scope: 'Cluster' }, '{"title":"TokenReview","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, TokenReviewSpec, TokenReviewStatus])

export type TokenReviewSpec = {
  readonly audiences?: readonly string[]
  readonly token?: string
}
export const TokenReviewSpec = purekube.generatedCodec<TokenReviewSpec>('TokenReviewSpec', '{"title":"TokenReviewSpec","type":"object","properties":{"audiences":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"token":{"type":"string"}}}')

export type TokenReviewStatus = {
  readonly audiences?: readonly string[]
  readonly authenticated?: boolean
  readonly error?: string
  readonly user?: UserInfo
}
export const TokenReviewStatus = purekube.generatedCodec<TokenReviewStatus>('TokenReviewStatus', '{"title":"TokenReviewStatus","type":"object","properties":{"audiences":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"authenticated":{"type":"boolean"},"error":{"type":"string"},"user":{"$ref":0}}}', (): object[] => [UserInfo])

export type UserInfo = {
  readonly extra?: { readonly [key: string]: readonly string[] }
  readonly groups?: readonly string[]
  readonly uid?: string
  readonly username?: string
}
export const UserInfo = purekube.generatedCodec<UserInfo>('UserInfo', '{"title":"UserInfo","type":"object","properties":{"extra":{"type":"object","additionalProperties":{"type":"array","items":{"type":"string"}}},"groups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"uid":{"type":"string"},"username":{"type":"string"}}}')
