import type { Kind } from '../model/kind.js'
import { shapeOf, type Shape } from './shape.js'

/** The shape of a kind as people write it. Of its metadata, only a name with constraints is left. */
export function writtenShape({ codec }: Kind): Shape {
  const shape = shapeOf(codec)
  return shape.type === 'union' ? { ...shape, members: shape.members.map(written) } : written(shape)
}

function written(shape: Shape): Shape {
  if (shape.type !== 'object') return shape
  const fields = new Map(shape.fields)
  const metadata = fields.get('metadata')?.shape
  const name = metadata?.type === 'object' ? metadata.fields.get('name')?.shape : undefined
  if (metadata?.type === 'object' && name?.constraints) {
    const named = new Map([['name', { shape: name, required: false }]])
    fields.set('metadata', { shape: { ...metadata, fields: named }, required: false })
  } else fields.delete('metadata')
  const status = fields.get('status')
  // A new object has no status yet.
  if (status) fields.set('status', { ...status, required: false, setLater: true })
  return { ...shape, fields }
}
