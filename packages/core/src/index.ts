export { compareStrings, jsonEqual, type Json, type JsonObject } from './json.js'

export type { Constraints, Format, ValidationRule } from './codec/constraints.js'
export { field, type FieldOptions } from './codec/field.js'
export type { CrdOptions, PrinterColumn, ScaleOptions } from './crd/options.js'
export { decode, type DecodeError } from './codec/decode.js'
export { integer, jsonObject, optional, preserve, stringMap, struct, withDefault } from './codec/struct.js'
export type { Codec, Decoded, Fields, Optional, Struct } from './codec/struct.js'

export { call, create, event, fail, flatten, independently, orElse } from './model/actions.js'
export { patch, patchStatus, remove, requeueAfter } from './model/actions.js'
export type { Action, EventDetails, Guard, NewMetadata, ObjectPatch, Patch, Plan } from './model/actions.js'
export type { RemoveOptions, StatusOf, Subject, Target } from './model/actions.js'
export { admission, type Admission, type AdmissionOptions, type Changes } from './model/admission.js'
export type { AdmissionOperation, AdmissionRequest, Problem } from './model/admission.js'
export { conversion, type Conversion, type ConversionOptions, type Spoke } from './model/conversion.js'
export { webhooks } from './model/webhooks.js'
export { env, file, type ConfigRead, type Resolution } from './model/config.js'
export type { Declares, Declaring } from './model/declaring.js'
export type { Exactly, UnknownFields } from './model/exactly.js'
export { controller, group } from './model/controller.js'
export type { Controller, Group, ObservedOf, ReadsPerformed, Runnable } from './model/controller.js'
export { formatKey, type Key, type ObjectName } from './model/key.js'
export { apiGroup, kind } from './model/kind.js'
export type {
  Index,
  Kind,
  KindOptions,
  KubeObject,
  Metadata,
  ObjectOf,
  Scope,
  WithMetadata,
  WrittenOf,
} from './model/kind.js'
export { ask, get, list, now, served, tryGet, tryList } from './model/reads.js'
export type { Failure, GetOptions, ListOptions, Observation, Read, Undecodable } from './model/reads.js'
export { RetryAfter } from './model/retry-after.js'
export { secretKeyRef, type SecretKeyRef, type WithSecretKeyRefs } from './model/secret-key-ref.js'
export { system, type Commands, type Queries, type System, type SystemRequest } from './model/system.js'
export { text, type Quotation, type Text } from './model/text.js'
export { grants, manages, reads, talksTo, writes, writesStatus } from './model/uses.js'
export type {
  GrantOptions,
  Namespaces,
  PolicyRule,
  Use,
  UseOptions,
  Verb,
  WriteOptions,
} from './model/uses.js'

export { deepPartial, type DeepPartial } from './schema/deep-partial.js'
export { generatedCodec, generatedKind, type GeneratedCodec } from './schema/from-schema.js'
export { only } from './schema/only.js'
export type { FieldSelection, OnlyOptions, Selected, SelectedObject } from './schema/only.js'
export type { IntOrString, Quantity, SecretValue, WholeObject, WrittenStatus } from './schema/types.js'

export { apply, type ApplyOptions, type FieldsOf } from './children/apply.js'
export { applyStatus, type ApplyStatusOptions } from './children/apply-status.js'
export { applyAll, childOf, ownedBy } from './children/owned.js'
export { generated, type Generated, type GeneratedOptions } from './model/generated.js'
export type { PropagationPolicy } from './model/actions.js'

export { fromBase64, toBase64 } from './kubernetes/base64.js'
export { digest } from './kubernetes/digest.js'
export { conditionList, findCondition, setCondition, type Condition } from './kubernetes/conditions.js'
export { withCondition, type Conditioned } from './kubernetes/conditions.js'
export { ensure, ensureStatus, type Desired, type DesiredMetadata } from './kubernetes/ensure.js'
export { addFinalizer, hasFinalizer, isTerminating, removeFinalizer } from './kubernetes/finalizers.js'
export type { Manifest, ManifestMetadata, OwnerReference } from './kubernetes/manifest.js'
export { applyMergePatch, diff } from './kubernetes/merge-patch.js'
export { shortenName } from './kubernetes/names.js'
export { controllerReference, isControlledBy } from './kubernetes/owners.js'
export { overlayPodTemplate } from './kubernetes/pod-template.js'
export { addQuantities, compareQuantities, quantity } from './kubernetes/quantity.js'
export {
  labelSelector,
  matchesSelector,
  selectorProblem,
  type LabelSelector,
} from './kubernetes/selectors.js'
export { timestamp, type TimestampOptions } from './kubernetes/time.js'
export { isRolledOut, jobOutcome } from './kubernetes/workloads.js'
export type { RolloutFields } from './kubernetes/workloads.js'
