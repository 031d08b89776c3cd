import * as t from 'io-ts'
import { isRecord } from '../json.js'

/**
 * The same as `t.partial`, which builds and discards an error for each absent field.
 * Most fields of a Kubernetes object are absent, so that would be most of the cost of decoding.
 */
export function partial(props: t.Props): t.Mixed {
  const plain = t.partial(props)
  let fields: { name: string; codec: t.Mixed; hasDefault: boolean }[] | undefined
  const validate: typeof plain.validate = (input, context) => {
    if (!isRecord(input)) return plain.validate(input, context)
    // Not before the first use, since a codec may contain itself.
    fields ??= Object.entries(props).map(([name, codec]) => ({ name, codec, hasDefault: hasDefault(codec) }))
    let output: Record<string, unknown> | undefined
    const errors: t.Errors = []
    for (const { name, codec, hasDefault } of fields) {
      const given = input[name]
      if (given === undefined && !hasDefault) continue
      const result = codec.validate(given, t.appendContext(context, name, codec, given))
      if (result._tag === 'Left') for (const error of result.left) errors.push(error)
      else if (result.right !== given) {
        output ??= { ...input }
        output[name] = result.right
      }
    }
    return errors.length > 0 ? t.failures(errors) : t.success(output ?? input)
  }
  return new t.PartialType(plain.name, plain.is, validate, plain.encode, props)
}

function hasDefault(codec: t.Mixed): boolean {
  const result = codec.decode(undefined)
  return result._tag === 'Right' && result.right !== undefined
}
