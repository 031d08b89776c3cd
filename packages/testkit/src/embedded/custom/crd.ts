import type { JsonObject, Manifest } from '@purekube/core'
import { differsOutsideMetadata, objectAt, objectsAt, textAt } from '../json.js'
import type { Resource, Strategy } from '../resource.js'
import { coerce } from './coerce.js'
import { compileSchema } from './schema.js'
import { validate } from './validate.js'

/** A custom kind whose CRD is not at hand. */
export const SCHEMALESS: Strategy = {
  builtIn: false,
  needsVersion: true,
  stepsGeneration: differsOutsideMetadata,
}

const compiled = new WeakMap<Manifest, readonly Resource[]>()

/** One resource for each version that a CRD serves. */
export function resourcesOf(crd: Manifest): readonly Resource[] {
  const resources = compiled.get(crd) ?? compile(objectAt(crd.spec))
  compiled.set(crd, resources)
  return resources
}

const compile = ({ group, names, scope, versions }: JsonObject): Resource[] =>
  objectsAt(versions)
    .filter(({ served }) => served !== false)
    .map(({ name, schema, subresources, selectableFields }) => ({
      selectable: objectsAt(selectableFields).map(({ jsonPath }) => textAt(jsonPath).slice(1)),
      type: {
        apiVersion: `${textAt(group)}/${textAt(name)}`,
        kind: textAt(objectAt(names).kind),
        plural: textAt(objectAt(names).plural),
        scope: scope === 'Cluster' ? 'Cluster' : 'Namespaced',
        statusSubresource: Boolean(objectAt(subresources).status),
      },
      strategy: schema
        ? strategyOf(objectAt(objectAt(schema).openAPIV3Schema), objectAt(subresources))
        : SCHEMALESS,
    }))

function strategyOf(root: JsonObject, subresources: JsonObject): Strategy {
  const schema = compileSchema(root, true)
  return {
    ...SCHEMALESS,
    schema: root,
    normalize: (object, before) => objectAt(coerce(schema, object, before)),
    // Nulls are dropped as a body is decoded, which the result of an apply never is. They fail validation instead.
    normalizeApplied: (object, before) => objectAt(coerce(schema, object, before, { keepsNulls: true })),
    validate: (object, before, warn) => validate(schema, subresources, object, before, warn),
  }
}
