import { shapeOf, type Shape } from '../codec/shape.js'
import { jsonEqual, type JsonObject } from '../json.js'
import { apiGroup, type Kind } from '../model/kind.js'
import type { Use } from '../model/uses.js'
import type { Manifest } from './manifest.js'

const BUILT_IN_GROUP =
  /^([a-z]*|(admissionregistration|apiextensions|apiregistration|authentication|authorization|certificates|coordination|discovery|events|flowcontrol\.apiserver|internal\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage|storagemigration)\.k8s\.io)$/

export const isBuiltIn = ({ apiVersion }: Pick<Kind, 'apiVersion'>): boolean =>
  BUILT_IN_GROUP.test(apiGroup(apiVersion))

type Schema = JsonObject & { readonly properties?: Readonly<Record<string, Schema>>; readonly items?: Schema }

const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true }

/**
 * The CustomResourceDefinitions of the kinds in some `uses`, the built-in ones aside. Each is structural,
 * preserves unknown fields, and has a status subresource if its status is written.
 */
export function deriveCrds(uses: readonly Use[]): Manifest[] {
  const entries = uses.filter((use) => use.type === 'kind')
  const kinds = entries.map((use) => use.kind).filter((kind) => !isBuiltIn(kind))
  const nameOf = (kind: Kind): string => `${kind.plural}.${apiGroup(kind.apiVersion)}`
  return [...new Map(kinds.map((kind) => [nameOf(kind), kind]))].map(
    ([name, { apiVersion, kind, plural, scope }]) => {
      const related = entries.filter((use) => nameOf(use.kind) === name)
      const versions = [...new Set(related.map((use) => use.kind.apiVersion))].map((version, i) => ({
        name: version.slice(version.indexOf('/') + 1),
        served: true,
        storage: i === 0,
        schema: {
          openAPIV3Schema: related
            .filter((use) => use.kind.apiVersion === version)
            .map((use) => rootSchema(use.kind))
            .reduce(merge),
        },
        ...(related.some((use) => use.verbs.includes('patchStatus')) ? { subresources: { status: {} } } : {}),
      }))
      const group = apiGroup(apiVersion)
      // The API server guards these groups, and takes a CRD in one only with this annotation.
      const guarded = /(^|\.)(k8s|kubernetes)\.io$/.test(group)
      const annotations = { 'api-approved.kubernetes.io': 'unapproved, derived from a codec' }
      return {
        apiVersion: 'apiextensions.k8s.io/v1',
        kind: 'CustomResourceDefinition',
        metadata: { name, ...(guarded ? { annotations } : {}) },
        spec: {
          group,
          names: { kind, plural, singular: kind.toLowerCase(), listKind: `${kind}List` },
          scope,
          versions,
        },
      }
    },
  )
}

function rootSchema({ codec }: Kind): Schema {
  const shape = shapeOf(codec)
  if (shape.type !== 'object') return { type: 'object', ...ANYTHING }
  const fields = new Map(shape.fields)
  fields.delete('metadata')
  const status = fields.get('status')
  // A new object has no status yet.
  if (status) fields.set('status', { ...status, required: false })
  return schemaOf({ ...shape, fields })
}

const schemaOf = (shape: Shape): Schema =>
  shape.default === undefined ? typeOf(shape) : { ...typeOf(shape), default: shape.default }

function typeOf(shape: Shape): Schema {
  switch (shape.type) {
    case 'object': {
      const fields = [...shape.fields]
      const required = fields.filter(([, field]) => field.required).map(([name]) => name)
      const properties = Object.fromEntries(fields.map(([name, field]) => [name, schemaOf(field.shape)]))
      return {
        type: 'object',
        ...(fields.length > 0 ? { properties } : {}),
        ...(required.length > 0 ? { required } : {}),
        ...ANYTHING,
      }
    }
    case 'map':
      return { type: 'object', additionalProperties: schemaOf(shape.values) }
    case 'list':
      return { type: 'array', items: schemaOf(shape.items) }
    case 'enum':
      return { type: typeof shape.values[0], enum: shape.values }
    case 'union':
      return unionOf(shape.members)
    case 'string':
    case 'number':
    case 'integer':
    case 'boolean':
      return { type: shape.type }
    default:
      return ANYTHING
  }
}

function unionOf(members: readonly Shape[]): Schema {
  const schemas = members.filter(({ type }) => type !== 'null' && type !== 'undefined').map(schemaOf)
  const nullable = members.some(({ type }) => type === 'null') ? { nullable: true } : {}
  const types = [...new Set(schemas.map((schema) => schema.type))]
  if (types.length === 2 && types.includes('integer') && types.includes('string')) {
    return { 'x-kubernetes-int-or-string': true, ...nullable }
  }
  return { ...(schemas.length > 0 ? schemas.reduce(merge) : ANYTHING), ...nullable }
}

/** A schema that admits whatever either one does. */
function merge(a: Schema, b: Schema): Schema {
  if (jsonEqual(a, b)) return a
  if (a.type !== b.type || a.type === undefined) return ANYTHING
  if (a.items && b.items) return { type: 'array', items: merge(a.items, b.items) }
  if (Array.isArray(a.enum) && Array.isArray(b.enum)) {
    return { type: a.type, enum: [...new Set([...(a.enum as string[]), ...(b.enum as string[])])] }
  }
  if (a.type !== 'object') return { type: a.type }
  const properties = { ...a.properties }
  for (const [name, schema] of Object.entries(b.properties ?? {})) {
    properties[name] = properties[name] ? merge(properties[name], schema) : schema
  }
  return { type: 'object', properties, ...ANYTHING }
}
