export { compareStrings, jsonEqual, type Json, type JsonObject } from './json.js'
export type { Manifest, ManifestMetadata, OwnerReference } from './kubernetes/manifest.js'
export { applyMergePatch, diff } from './kubernetes/merge-patch.js'
