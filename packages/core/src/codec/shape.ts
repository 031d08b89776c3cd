import type { Json } from '../json.js'
import { joinMarks, type Marks } from './constraints.js'
import type { Codec } from './struct.js'

/** What a codec accepts, as data. The cache's filter, CRD schemas and arbitraries all derive from it. */
export type Shape = Marks & {
  readonly codec: Codec
  readonly default?: Json
  /** A check of the codec's that is code, and so is missing from this description. */
  readonly opaque?: string
} & (
    | {
        readonly type: 'object'
        readonly fields: ReadonlyMap<string, Field>
        readonly preserve: boolean
        /** Undeclared fields are mistakes, and stay so that they can be named. */
        readonly keepsStrays?: boolean
      }
    | { readonly type: 'map'; readonly values: Shape }
    | { readonly type: 'list'; readonly items: Shape }
    | { readonly type: 'union'; readonly members: readonly Shape[] }
    | { readonly type: 'enum'; readonly values: readonly (string | number | boolean)[] }
    | { readonly type: 'recursive'; readonly unfold: () => Shape }
    | { readonly type: 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'undefined' | 'unknown' }
  )

export interface Field {
  readonly shape: Shape
  readonly required: boolean
  /** It is absent at creation, as a status is, even if it holds immutable fields. */
  readonly setLater?: boolean
}

/** The members by which io-ts combinators describe themselves. Each has only those of its tag. */
interface Combinator extends Codec {
  readonly _tag?: string
  readonly props: Readonly<Record<string, Codec>>
  readonly type: Codec
  readonly types: readonly Codec[]
  readonly domain: Codec
  readonly codomain: Codec
  readonly keys: object
  readonly value: Json
  readonly keepsStrays?: boolean
  readonly marks?: Marks
}

const LEAVES: Readonly<Record<string, 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'undefined'>> = {
  StringType: 'string',
  NumberType: 'number',
  IntegerType: 'integer',
  BooleanType: 'boolean',
  NullType: 'null',
  UndefinedType: 'undefined',
}

const filtering = new WeakMap<Codec, Shape>()
const preserving = new WeakMap<Codec, Shape>()

/** A codec that is not built from io-ts's combinators has the shape `unknown`, and is kept whole. */
export function shapeOf(codec: Codec, preserve = false): Shape {
  const known = preserve ? preserving : filtering
  const shape = known.get(codec) ?? withMarks(describe(codec as Combinator, preserve), codec as Combinator)
  known.set(codec, shape)
  return shape
}

const withMarks = (shape: Shape, { marks }: Combinator): Shape =>
  marks ? { ...shape, ...joinMarks(shape, marks) } : shape

function describe(codec: Combinator, preserve: boolean): Shape {
  const inner = (child: Codec): Shape => shapeOf(child, preserve)
  switch (codec._tag) {
    case 'InterfaceType':
    case 'PartialType': {
      const fields = Object.entries(codec.props).map(([name, child]): [string, Field] => {
        const shape = inner(child)
        return [name, { shape, required: codec._tag === 'InterfaceType' && !accepts(shape, undefined) }]
      })
      return { codec, type: 'object', fields: new Map(fields), preserve, keepsStrays: codec.keepsStrays }
    }
    case 'IntersectionType':
      return { ...codec.types.map(inner).reduce(intersect), codec }
    case 'UnionType':
      return { codec, type: 'union', members: codec.types.map(inner) }
    case 'DictionaryType': {
      const keys = inner(codec.domain)
      const isAnyKey = keys.type === 'string' && !keys.opaque && !keys.constraints
      const opaque = `the keys ${codec.domain.name}`
      return { codec, type: 'map', values: inner(codec.codomain), ...(!isAnyKey && { opaque }) }
    }
    case 'AnyDictionaryType':
      return { codec, type: 'object', fields: new Map(), preserve: true }
    case 'ArrayType':
    case 'ReadonlyArrayType':
      return { codec, type: 'list', items: inner(codec.type) }
    case 'LiteralType':
      return { codec, type: 'enum', values: [codec.value as string | number | boolean] }
    case 'KeyofType':
      return { codec, type: 'enum', values: Object.keys(codec.keys) }
    case 'RecursiveType':
      return { codec, type: 'recursive', unfold: () => inner(codec.type) }
    case 'PreserveType':
      return shapeOf(codec.type, true)
    case 'LenientType':
      return inner(codec.type)
    case 'DefaultType':
      return { ...inner(codec.type), codec, default: codec.value }
    case 'RefinementType':
      if (codec.name === 'Int') return { codec, type: 'integer' }
      return { ...inner(codec.type), codec, opaque: `the refinement ${codec.name}` }
    case 'MarkedType':
    case 'ReadonlyType':
    case 'ExactType':
      return { ...inner(codec.type), codec }
    default:
      return { codec, type: LEAVES[codec._tag ?? ''] ?? 'unknown' }
  }
}

export const accepts = (shape: Shape, value: unknown): boolean => shape.codec.decode(value)._tag === 'Right'

/** What a value other than `null` can be: the members of a union, or else the shape itself. */
export function alternatives(shape: Shape): Shape[] {
  if (shape.type === 'union') return shape.members.flatMap(alternatives)
  return shape.type === 'null' || shape.type === 'undefined' ? [] : [shape]
}

function intersect(a: Shape, b: Shape): Shape {
  const opaque = a.opaque ?? b.opaque
  return { ...intersectTypes(a, b), ...joinMarks(a, b), ...(opaque && { opaque }) }
}

function intersectTypes(a: Shape, b: Shape): Shape {
  if (a.type === 'union') return { ...a, members: a.members.map((one) => intersect(one, b)) }
  if (b.type === 'union') return intersect(b, a)
  if (a.type === 'list' && b.type === 'list') return { ...a, items: intersect(a.items, b.items) }
  if (a.type === 'map' && b.type === 'map') return { ...a, values: intersect(a.values, b.values) }
  if (a.type !== 'object' || b.type !== 'object')
    return a.type === b.type ? a : { codec: a.codec, type: 'unknown' }
  const fields = new Map(a.fields)
  for (const [name, field] of b.fields) {
    const twin = fields.get(name)
    const shape = twin ? intersect(twin.shape, field.shape) : field.shape
    fields.set(name, { shape, required: field.required || twin?.required === true })
  }
  return { ...a, fields, preserve: a.preserve || b.preserve }
}
