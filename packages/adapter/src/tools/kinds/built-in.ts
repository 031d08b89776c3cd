import { compareStrings, type Json } from '@purekube/core'
import { ANY, pascalCase, type Definition, type Node, type Reference } from './definition.js'
import { printModule } from './print.js'

/** Gives the JSON at a path of an API server. */
export type Fetch = (path: string) => Promise<unknown>

interface Published extends Omit<Node, '$ref' | 'properties' | 'additionalProperties' | 'items'> {
  readonly $ref?: string
  readonly allOf?: readonly Published[]
  readonly properties?: Readonly<Record<string, Published>>
  readonly additionalProperties?: Published
  readonly items?: Published
  readonly 'x-kubernetes-group-version-kind'?: readonly { group: string; version: string; kind: string }[]
}

interface Resource {
  readonly name: string
  readonly kind: string
  readonly namespaced: boolean
}

interface Served {
  readonly id: string
  readonly names: NonNullable<Definition['names']>
  readonly hasStatus: boolean
}

type Schemas = Readonly<Record<string, Published>>

/** The generated files of core, by their paths in `src`, for the stable API groups of a server. */
export async function builtInModules(fetch: Fetch): Promise<Map<string, string>> {
  const { gitVersion } = (await fetch('/version')) as { gitVersion: string }
  const { paths } = (await fetch('/openapi/v3')) as { paths: object }
  const stable = Object.keys(paths).filter((path) => /^(api|apis\/[^/]+)\/v\d+$/.test(path))
  const schemas: Record<string, Published> = {}
  const served: Served[] = []
  for (const path of stable.sort()) {
    const { components } = (await fetch(`/openapi/v3/${path}`)) as { components: { schemas: Schemas } }
    const { resources } = (await fetch(`/${path}`)) as { resources: Resource[] }
    Object.assign(schemas, components.schemas)
    served.push(...servedKinds(path.replace(/^apis?\//, ''), resources, components.schemas))
  }
  served.sort((a, b) => compareStrings(a.id, b.id))
  const heading = `Generated from Kubernetes ${gitVersion} by \`npm run generate:kinds\`. Do not edit.`
  const definitions = definitionsOf(served, schemas)
  const files = new Map([['schema/kinds.generated.ts', printList(heading, served)]])
  for (const module of new Set(definitions.map((one) => one.module))) {
    const own = definitions.filter((one) => one.module === module)
    files.set(`kinds/${module}.ts`, printModule(heading, '../schema/index.js', own))
  }
  return files
}

function servedKinds(apiVersion: string, resources: readonly Resource[], schemas: Schemas): Served[] {
  return resources
    .filter(({ name }) => !name.includes('/'))
    .map(({ name: plural, kind, namespaced }) => {
      const id = Object.keys(schemas).find((one) =>
        schemas[one]?.['x-kubernetes-group-version-kind']?.some(
          (its) => its.kind === kind && [its.version, `${its.group}/${its.version}`].includes(apiVersion),
        ),
      )
      if (id === undefined) throw new Error(`the server publishes no schema for ${kind} of ${apiVersion}`)
      return {
        id,
        names: { apiVersion, kind, plural, scope: namespaced ? 'Namespaced' : 'Cluster' },
        hasStatus: resources.some(({ name }) => name === `${plural}/status`),
      }
    })
}

// A name must not move to a new version, so the version that has the plain names is fixed.
const PLAIN_VERSIONS: Readonly<Record<string, string>> = { autoscaling: 'v2' }

/** An id ends as in `io.k8s.api.apps.v1.Deployment`. */
function referenceTo(id: string): Required<Reference> {
  const [module = '', version = '', name = ''] = id.split('.').slice(-3)
  return { module, name: version === (PLAIN_VERSIONS[module] ?? 'v1') ? name : name + pascalCase(version) }
}

/** The types whose published schemas say too little. */
const SPECIAL: Readonly<Record<string, Node>> = {
  Quantity: { format: 'quantity' },
  IntOrString: { 'x-kubernetes-int-or-string': true },
  Time: { type: 'string', format: 'date-time' },
  MicroTime: { type: 'string', format: 'micro-time' },
  RawExtension: { ...ANY, 'x-kubernetes-map-type': 'atomic' },
}

const KEPT = [
  'type',
  'format',
  'enum',
  'required',
  'x-kubernetes-list-type',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-map-type',
] as const

const isZero = (value: Json): boolean => ['""', '0', 'false', '{}'].includes(JSON.stringify(value))

/** The kinds, and every type that they reach. */
function definitionsOf(served: readonly Served[], schemas: Schemas): Definition[] {
  const reached = new Set(served.map(({ id }) => id))
  const listKeys = new Set<string>()
  const idOf = (node: Published | undefined): string | undefined =>
    (node?.allOf?.[0] ?? node)?.$ref?.split('/').at(-1)
  for (const field of Object.values(schemas).flatMap(({ properties = {} }) => Object.values(properties))) {
    for (const key of field['x-kubernetes-list-map-keys'] ?? []) listKeys.add(`${idOf(field.items)}.${key}`)
  }

  function follow(id: string): Node {
    const target = schemas[id] ?? {}
    const special = SPECIAL[id.slice(id.lastIndexOf('.') + 1)]
    if (special) return special
    if (!target.properties) return { ...convert(target, id), ...ANY }
    reached.add(id)
    return { $ref: referenceTo(id) }
  }

  function convert(node: Published, path: string): Node {
    const { properties, additionalProperties, items } = node
    const id = idOf(node)
    const fields = Object.entries(properties ?? {})
    // Most published defaults are Go's zero values, which matter only in the key of a list item.
    const hasDefault = node.default !== undefined && (!isZero(node.default) || listKeys.has(path))
    return {
      ...(id !== undefined && follow(id)),
      ...Object.fromEntries(KEPT.filter((key) => key in node).map((key) => [key, node[key]])),
      ...(hasDefault && { default: node.default }),
      ...(properties && {
        properties: Object.fromEntries(fields.map(([name, one]) => [name, convert(one, `${path}.${name}`)])),
      }),
      ...(additionalProperties && { additionalProperties: convert(additionalProperties, '') }),
      ...(items && { items: convert(items, '') }),
    }
  }

  const definitions: Definition[] = []
  // The set grows as it is walked.
  for (const id of reached) {
    const reference = referenceTo(id)
    const schema = { title: reference.name, ...convert(schemas[id] ?? {}, id) }
    definitions.push({ ...reference, schema, names: served.find((one) => one.id === id)?.names })
  }
  return definitions.sort((a, b) => compareStrings(a.name, b.name))
}

function printList(heading: string, served: readonly Served[]): string {
  const kinds = served.map(({ id, hasStatus }) => ({ ...referenceTo(id), hasStatus }))
  const modules = [...new Set(kinds.map(({ module }) => module))].sort()
  return [
    `// ${heading}`,
    "import type { Kind } from '../model/kind.js'",
    ...modules.map((module) => `import * as ${module} from '../kinds/${module}.js'`),
    '',
    'export const KINDS: readonly (readonly [kind: Kind, hasStatusSubresource: boolean])[] = [',
    ...kinds.map(({ module, name, hasStatus }) => `  [${module}.${name}, ${hasStatus}],`),
    ']\n',
  ].join('\n')
}
