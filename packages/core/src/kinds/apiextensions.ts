// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type CustomResourceColumnDefinition = {
  readonly description?: string
  readonly format?: string
  readonly jsonPath: string
  readonly name: string
  readonly priority?: number
  readonly type: string
}
export const CustomResourceColumnDefinition = purekube.generatedCodec<CustomResourceColumnDefinition>('CustomResourceColumnDefinition', '{"title":"CustomResourceColumnDefinition","type":"object","required":["name","type","jsonPath"],"properties":{"description":{"type":"string"},"format":{"type":"string"},"jsonPath":{"type":"string"},"name":{"type":"string"},"priority":{"type":"integer","format":"int32"},"type":{"type":"string"}}}')

export type CustomResourceConversion = {
  readonly strategy: string
  readonly webhook?: WebhookConversion
}
export const CustomResourceConversion = purekube.generatedCodec<CustomResourceConversion>('CustomResourceConversion', '{"title":"CustomResourceConversion","type":"object","required":["strategy"],"properties":{"strategy":{"type":"string"},"webhook":{"$ref":0}}}', (): object[] => [WebhookConversion])

export type CustomResourceDefinition = {
  readonly apiVersion?: 'apiextensions.k8s.io/v1'
  readonly kind?: 'CustomResourceDefinition'
  readonly metadata: purekube.NewMetadata
  readonly spec: CustomResourceDefinitionSpec
  readonly status?: purekube.WrittenStatus<CustomResourceDefinitionStatus>
}
export const CustomResourceDefinition = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: CustomResourceDefinitionSpec
  readonly status?: CustomResourceDefinitionStatus
}, 'Cluster'>, CustomResourceDefinition>({ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', plural: 'customresourcedefinitions', scope: 'Cluster' }, '{"title":"CustomResourceDefinition","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, CustomResourceDefinitionSpec, CustomResourceDefinitionStatus])

export type CustomResourceDefinitionCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const CustomResourceDefinitionCondition = purekube.generatedCodec<CustomResourceDefinitionCondition>('CustomResourceDefinitionCondition', '{"title":"CustomResourceDefinitionCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type CustomResourceDefinitionNames = {
  readonly categories?: readonly string[]
  readonly kind: string
  readonly listKind?: string
  readonly plural: string
  readonly shortNames?: readonly string[]
  readonly singular?: string
}
export const CustomResourceDefinitionNames = purekube.generatedCodec<CustomResourceDefinitionNames>('CustomResourceDefinitionNames', '{"title":"CustomResourceDefinitionNames","type":"object","required":["plural","kind"],"properties":{"categories":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"kind":{"type":"string"},"listKind":{"type":"string"},"plural":{"type":"string"},"shortNames":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"singular":{"type":"string"}}}')

export type CustomResourceDefinitionSpec = {
  readonly conversion?: CustomResourceConversion
  readonly group: string
  readonly names: CustomResourceDefinitionNames
  readonly preserveUnknownFields?: boolean
  readonly scope: string
  readonly versions: readonly CustomResourceDefinitionVersion[]
}
export const CustomResourceDefinitionSpec = purekube.generatedCodec<CustomResourceDefinitionSpec>('CustomResourceDefinitionSpec', '{"title":"CustomResourceDefinitionSpec","type":"object","required":["group","names","scope","versions"],"properties":{"conversion":{"$ref":0},"group":{"type":"string"},"names":{"$ref":1},"preserveUnknownFields":{"type":"boolean"},"scope":{"type":"string"},"versions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [CustomResourceConversion, CustomResourceDefinitionNames, CustomResourceDefinitionVersion])

export type CustomResourceDefinitionStatus = {
  readonly acceptedNames?: CustomResourceDefinitionNames
  readonly conditions?: readonly CustomResourceDefinitionCondition[]
  readonly storedVersions?: readonly string[]
}
export const CustomResourceDefinitionStatus = purekube.generatedCodec<CustomResourceDefinitionStatus>('CustomResourceDefinitionStatus', '{"title":"CustomResourceDefinitionStatus","type":"object","properties":{"acceptedNames":{"$ref":0},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":1}},"storedVersions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}', (): object[] => [CustomResourceDefinitionNames, CustomResourceDefinitionCondition])

export type CustomResourceDefinitionVersion = {
  readonly additionalPrinterColumns?: readonly CustomResourceColumnDefinition[]
  readonly deprecated?: boolean
  readonly deprecationWarning?: string
  readonly name: string
  readonly schema?: CustomResourceValidation
  readonly selectableFields?: readonly SelectableField[]
  readonly served: boolean
  readonly storage: boolean
  readonly subresources?: CustomResourceSubresources
}
export const CustomResourceDefinitionVersion = purekube.generatedCodec<CustomResourceDefinitionVersion>('CustomResourceDefinitionVersion', '{"title":"CustomResourceDefinitionVersion","type":"object","required":["name","served","storage"],"properties":{"additionalPrinterColumns":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"deprecated":{"type":"boolean"},"deprecationWarning":{"type":"string"},"name":{"type":"string"},"schema":{"$ref":1},"selectableFields":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}},"served":{"type":"boolean"},"storage":{"type":"boolean"},"subresources":{"$ref":3}}}', (): object[] => [CustomResourceColumnDefinition, CustomResourceValidation, SelectableField, CustomResourceSubresources])

export type CustomResourceSubresourceScale = {
  readonly labelSelectorPath?: string
  readonly specReplicasPath: string
  readonly statusReplicasPath: string
}
export const CustomResourceSubresourceScale = purekube.generatedCodec<CustomResourceSubresourceScale>('CustomResourceSubresourceScale', '{"title":"CustomResourceSubresourceScale","type":"object","required":["specReplicasPath","statusReplicasPath"],"properties":{"labelSelectorPath":{"type":"string"},"specReplicasPath":{"type":"string"},"statusReplicasPath":{"type":"string"}}}')

export type CustomResourceSubresources = {
  readonly scale?: CustomResourceSubresourceScale
  readonly status?: purekube.JsonObject
}
export const CustomResourceSubresources = purekube.generatedCodec<CustomResourceSubresources>('CustomResourceSubresources', '{"title":"CustomResourceSubresources","type":"object","properties":{"scale":{"$ref":0},"status":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}}', (): object[] => [CustomResourceSubresourceScale])

export type CustomResourceValidation = {
  readonly openAPIV3Schema?: JSONSchemaProps
}
export const CustomResourceValidation = purekube.generatedCodec<CustomResourceValidation>('CustomResourceValidation', '{"title":"CustomResourceValidation","type":"object","properties":{"openAPIV3Schema":{"$ref":0}}}', (): object[] => [JSONSchemaProps])

export type ExternalDocumentation = {
  readonly description?: string
  readonly url?: string
}
export const ExternalDocumentation = purekube.generatedCodec<ExternalDocumentation>('ExternalDocumentation', '{"title":"ExternalDocumentation","type":"object","properties":{"description":{"type":"string"},"url":{"type":"string"}}}')

export type JSONSchemaProps = {
  readonly $ref?: string
  readonly $schema?: string
  readonly additionalItems?: purekube.Json
  readonly additionalProperties?: purekube.Json
  readonly allOf?: readonly JSONSchemaProps[]
  readonly anyOf?: readonly JSONSchemaProps[]
  readonly default?: purekube.Json
  readonly definitions?: { readonly [key: string]: JSONSchemaProps }
  readonly dependencies?: { readonly [key: string]: purekube.Json }
  readonly description?: string
  readonly enum?: readonly purekube.Json[]
  readonly example?: purekube.Json
  readonly exclusiveMaximum?: boolean
  readonly exclusiveMinimum?: boolean
  readonly externalDocs?: ExternalDocumentation
  readonly format?: string
  readonly id?: string
  readonly items?: purekube.Json
  readonly maxItems?: number
  readonly maxLength?: number
  readonly maxProperties?: number
  readonly maximum?: number
  readonly minItems?: number
  readonly minLength?: number
  readonly minProperties?: number
  readonly minimum?: number
  readonly multipleOf?: number
  readonly not?: JSONSchemaProps
  readonly nullable?: boolean
  readonly oneOf?: readonly JSONSchemaProps[]
  readonly pattern?: string
  readonly patternProperties?: { readonly [key: string]: JSONSchemaProps }
  readonly properties?: { readonly [key: string]: JSONSchemaProps }
  readonly required?: readonly string[]
  readonly title?: string
  readonly type?: string
  readonly uniqueItems?: boolean
  readonly 'x-kubernetes-embedded-resource'?: boolean
  readonly 'x-kubernetes-int-or-string'?: boolean
  readonly 'x-kubernetes-list-map-keys'?: readonly string[]
  readonly 'x-kubernetes-list-type'?: string
  readonly 'x-kubernetes-map-type'?: string
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean
  readonly 'x-kubernetes-validations'?: readonly ValidationRule[]
}
export const JSONSchemaProps = purekube.generatedCodec<JSONSchemaProps>('JSONSchemaProps', '{"title":"JSONSchemaProps","type":"object","properties":{"$ref":{"type":"string"},"$schema":{"type":"string"},"additionalItems":{"x-kubernetes-preserve-unknown-fields":true},"additionalProperties":{"x-kubernetes-preserve-unknown-fields":true},"allOf":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"anyOf":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"default":{"x-kubernetes-preserve-unknown-fields":true},"definitions":{"type":"object","additionalProperties":{"$ref":0}},"dependencies":{"type":"object","additionalProperties":{"x-kubernetes-preserve-unknown-fields":true}},"description":{"type":"string"},"enum":{"type":"array","x-kubernetes-list-type":"atomic","items":{"x-kubernetes-preserve-unknown-fields":true}},"example":{"x-kubernetes-preserve-unknown-fields":true},"exclusiveMaximum":{"type":"boolean"},"exclusiveMinimum":{"type":"boolean"},"externalDocs":{"$ref":1},"format":{"type":"string"},"id":{"type":"string"},"items":{"x-kubernetes-preserve-unknown-fields":true},"maxItems":{"type":"integer","format":"int64"},"maxLength":{"type":"integer","format":"int64"},"maxProperties":{"type":"integer","format":"int64"},"maximum":{"type":"number","format":"double"},"minItems":{"type":"integer","format":"int64"},"minLength":{"type":"integer","format":"int64"},"minProperties":{"type":"integer","format":"int64"},"minimum":{"type":"number","format":"double"},"multipleOf":{"type":"number","format":"double"},"not":{"$ref":0},"nullable":{"type":"boolean"},"oneOf":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"pattern":{"type":"string"},"patternProperties":{"type":"object","additionalProperties":{"$ref":0}},"properties":{"type":"object","additionalProperties":{"$ref":0}},"required":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"title":{"type":"string"},"type":{"type":"string"},"uniqueItems":{"type":"boolean"},"x-kubernetes-embedded-resource":{"type":"boolean"},"x-kubernetes-int-or-string":{"type":"boolean"},"x-kubernetes-list-map-keys":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"x-kubernetes-list-type":{"type":"string"},"x-kubernetes-map-type":{"type":"string"},"x-kubernetes-preserve-unknown-fields":{"type":"boolean"},"x-kubernetes-validations":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["rule"],"items":{"$ref":2}}}}', (): object[] => [JSONSchemaProps, ExternalDocumentation, ValidationRule])

export type SelectableField = {
  readonly jsonPath: string
}
export const SelectableField = purekube.generatedCodec<SelectableField>('SelectableField', '{"title":"SelectableField","type":"object","required":["jsonPath"],"properties":{"jsonPath":{"type":"string"}}}')

export type ServiceReference = {
  readonly name: string
  readonly namespace: string
  readonly path?: string
  readonly port?: number
}
export const ServiceReference = purekube.generatedCodec<ServiceReference>('ServiceReference', '{"title":"ServiceReference","type":"object","required":["namespace","name"],"properties":{"name":{"type":"string"},"namespace":{"type":"string"},"path":{"type":"string"},"port":{"type":"integer","format":"int32"}}}')

export type ValidationRule = {
  readonly fieldPath?: string
  readonly message?: string
  readonly messageExpression?: string
  readonly optionalOldSelf?: boolean
  readonly reason?: 'FieldValueDuplicate' | 'FieldValueForbidden' | 'FieldValueInvalid' | 'FieldValueRequired'
  readonly rule: string
}
export const ValidationRule = purekube.generatedCodec<ValidationRule>('ValidationRule', '{"title":"ValidationRule","type":"object","required":["rule"],"properties":{"fieldPath":{"type":"string"},"message":{"type":"string"},"messageExpression":{"type":"string"},"optionalOldSelf":{"type":"boolean"},"reason":{"type":"string","enum":["FieldValueDuplicate","FieldValueForbidden","FieldValueInvalid","FieldValueRequired"]},"rule":{"type":"string","default":""}}}')

export type WebhookClientConfig = {
  readonly caBundle?: string
  readonly service?: ServiceReference
  readonly url?: string
}
export const WebhookClientConfig = purekube.generatedCodec<WebhookClientConfig>('WebhookClientConfig', '{"title":"WebhookClientConfig","type":"object","properties":{"caBundle":{"type":"string","format":"byte"},"service":{"$ref":0},"url":{"type":"string"}}}', (): object[] => [ServiceReference])

export type WebhookConversion = {
  readonly clientConfig?: WebhookClientConfig
  readonly conversionReviewVersions: readonly string[]
}
export const WebhookConversion = purekube.generatedCodec<WebhookConversion>('WebhookConversion', '{"title":"WebhookConversion","type":"object","required":["conversionReviewVersions"],"properties":{"clientConfig":{"$ref":0},"conversionReviewVersions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}', (): object[] => [WebhookClientConfig])
