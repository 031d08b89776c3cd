import type { StoredSchema } from '@purekube/core/internal/schemas'
import { printable } from '../../runtime/text/printable.js'
import type { Definition, Node, Reference } from './definition.js'

/** Every text of a schema enters the code through this. */
const quoted = (text: string): string =>
  `'${printable(JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'"))}'`

const keyOf = (name: string): string => (/^[A-Za-z_$][\w$]*$/.test(name) ? name : quoted(name))

/**
 * One module of types, codecs and kinds. Generated names start with a capital, and imports do not,
 * so neither can hide the other.
 */
export function printModule(heading: string, library: string, definitions: readonly Definition[]): string {
  const printer = new Printer(definitions[0]?.module)
  const body = definitions.map((definition) => printer.declare(definition))
  const imports = [...printer.imported].sort().map((module) => `import * as ${module} from './${module}.js'`)
  const top = [`// ${heading}`, `import * as purekube from ${quoted(library)}`, ...imports].join('\n')
  return `${[top, ...body].join('\n\n')}\n`
}

class Printer {
  readonly imported = new Set<string>()

  constructor(private readonly module: string | undefined) {}

  declare(definition: Definition): string {
    const { name, schema, names } = definition
    if (!names) {
      return [
        `export type ${name} = ${block(this.members(schema))}`,
        `export const ${name} = purekube.generatedCodec<${name}>(${quoted(name)}, ${this.stored(schema)})`,
      ].join('\n')
    }
    const {
      apiVersion: _apiVersion,
      kind: _kind,
      metadata: _metadata,
      ...properties
    } = schema.properties ?? {}
    const content = { ...schema, properties }
    const isSecret = names.apiVersion === 'v1' && names.kind === 'Secret'
    const written = [
      `readonly apiVersion?: ${quoted(names.apiVersion)}`,
      `readonly kind?: ${quoted(names.kind)}`,
      'readonly metadata: purekube.NewMetadata',
      ...this.members(content, (field, type) => {
        if (field === 'status') return `purekube.WrittenStatus<${type}>`
        return isSecret && ['data', 'stringData'].includes(field) ? mapOf('purekube.SecretValue') : type
      }),
    ]
    const read = `purekube.WholeObject<${block(this.members(content))}, ${quoted(names.scope)}>`
    const options = Object.entries(names).map(([key, value]) => `${key}: ${quoted(value)}`)
    return [
      `export type ${name} = ${block(written)}`,
      `export const ${name} = purekube.generatedKind<${read}, ${name}>({ ${options.join(', ')} }, ${this.stored(schema)})`,
    ].join('\n')
  }

  private members(schema: Node, adapt = (_field: string, type: string): string => type): string[] {
    const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => {
      const mark = schema.required?.includes(name) ? '' : '?'
      return `readonly ${keyOf(name)}${mark}: ${adapt(name, this.typeOf(field))}`
    })
    const rest = 'readonly [field: string]: purekube.Json | undefined'
    return schema['x-kubernetes-preserve-unknown-fields'] ? [...fields, rest] : fields
  }

  private typeOf(node: Node): string {
    return node.nullable ? `${this.presentTypeOf(node)} | null` : this.presentTypeOf(node)
  }

  private presentTypeOf(node: Node): string {
    if (node.$ref) return this.nameOf(node.$ref)
    if (node.enum) {
      return node.enum.map((value) => (typeof value === 'string' ? quoted(value) : String(value))).join(' | ')
    }
    switch (node.type) {
      case 'object':
        return node.additionalProperties
          ? mapOf(this.typeOf(node.additionalProperties))
          : 'purekube.JsonObject'
      case 'array': {
        const item = this.typeOf(node.items ?? {})
        return /^[\w.]+$/.test(item) ? `readonly ${item}[]` : `readonly (${item})[]`
      }
      case 'integer':
        return 'number'
      case undefined:
        if (node.format === 'quantity') return 'purekube.Quantity'
        return node['x-kubernetes-int-or-string'] ? 'purekube.IntOrString' : 'purekube.Json'
      default:
        return node.type
    }
  }

  private nameOf({ name, module }: Reference): string {
    if (module === undefined || module === this.module) return name
    this.imported.add(module)
    return `${module}.${name}`
  }

  /** The schema as a string, which costs nothing until it is parsed, and the types that it refers to. */
  private stored(schema: Node): string {
    const references: string[] = []
    const store = ({ $ref, properties, additionalProperties, items, ...own }: Node): StoredSchema => {
      const target = $ref && this.nameOf($ref)
      if (target && !references.includes(target)) references.push(target)
      const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, store(field)] as const)
      return {
        $ref: target ? references.indexOf(target) : undefined,
        ...own,
        properties: properties && Object.fromEntries(fields),
        additionalProperties: additionalProperties && store(additionalProperties),
        items: items && store(items),
      }
    }
    const json = quoted(JSON.stringify(store(schema)))
    return references.length === 0 ? json : `${json}, (): object[] => [${references.join(', ')}]`
  }
}

const block = (members: readonly string[]): string => `{\n${members.map((line) => `  ${line}\n`).join('')}}`

const mapOf = (values: string): string => `{ readonly [key: string]: ${values} }`
