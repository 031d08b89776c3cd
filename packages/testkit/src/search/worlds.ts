import type { Manifest } from '@purekube/core'
import { checkOptions } from '@purekube/core/internal/model'
import type * as fc from 'fast-check'
import { differingFields, idOf, mapStrings } from '../scenario/fields.js'
import { WORLD } from '../scenario/options.js'
import { editableContent, isEditable, isPrimary } from '../scenario/roles.js'
import type { World } from '../scenario/world.js'
import type { Dice } from './dice.js'
import type { Subject } from './subject.js'
import { Tape, type Draw } from './tape.js'

/** How many draws are tried for an edit of one field. */
const TRIES = 10

/** Makes fast-check favour small values and bounds, in one draw of so many. */
const BIAS = 3

interface Variant {
  readonly draws: readonly Draw[]
  readonly objects: readonly Manifest[]
}

/** A drawn world, and the edits that lead from it to other worlds of the same arbitrary. */
export class DrawnWorld {
  readonly origin: fc.Value<World>
  private readonly bias: number | undefined
  private current: Variant
  /** Which draw the last small edit changed. */
  private lastChanged: number | undefined

  /** Of several `candidates` it takes the one in which most can happen, and which has so many `keys`. */
  constructor(
    private readonly subject: Subject,
    private readonly dice: Dice,
    candidates: number,
    private readonly keys = 1,
  ) {
    this.bias = dice.chance(0.3) ? BIAS : undefined
    const drawn = Array.from({ length: candidates }, () => {
      const tape = new Tape(dice.seed())
      const origin = tape.generate(subject.scenario.world, this.bias)
      checkOptions('a world', origin.value, WORLD)
      return { tape, origin, promise: candidates > 1 ? this.promiseOf(origin.value) : 0 }
    })
    const { tape, origin } = drawn.reduce((best, next) => (next.promise > best.promise ? next : best))
    this.origin = origin
    this.current = { draws: tape.draws, objects: origin.value.objects }
  }

  /** The objects that faults may touch. */
  get editable(): Manifest[] {
    return this.current.objects.filter((object) => isEditable(this.subject.scenario, object))
  }

  /** An object of an unrelated world: the namesake of `target`, if one is found. */
  redraw(target?: Manifest): Manifest | undefined {
    let any: Manifest | undefined
    for (let tries = 0; tries < 4; tries++) {
      const { objects } = new Tape(this.dice.seed()).generate(this.subject.scenario.world).value
      const editable = objects.filter((object) => isEditable(this.subject.scenario, object))
      any ??= this.dice.pick(editable)
      const found = target ? editable.find((object) => idOf(object) === idOf(target)) : any
      if (found) return found
    }
    return any
  }

  /** An object with one field changed, added or removed. `again` tries the field of the last such edit. */
  nudge(again = false): Manifest | undefined {
    let best: { object: Manifest; variant: Variant; position: number; distance: number } | undefined
    for (let tries = 0; tries < TRIES && best?.distance !== 1; tries++) {
      const position =
        again && tries < 3 && this.lastChanged !== undefined ? this.lastChanged : this.anyDraw()
      const variant = this.vary(position)
      const nearest = variant && this.nearestIn(variant)
      if (variant && nearest && nearest.distance < (best?.distance ?? Infinity))
        best = { ...nearest, variant, position }
    }
    if (best === undefined) return undefined
    if (best.variant.objects.length === this.current.objects.length) this.current = best.variant
    this.lastChanged = best.position
    return best.object
  }

  private anyDraw(): number {
    const open = this.current.draws.flatMap(({ min, max }, position) => (max > min ? [position] : []))
    return this.dice.pick(open) ?? 0
  }

  private vary(position: number): Variant | undefined {
    const draw = this.current.draws[position]
    if (draw === undefined || draw.max === draw.min) return undefined
    const { min, max, value } = draw
    // The least value is what leaves an optional field out, and empties a list.
    const other =
      value > min && this.dice.chance(0.3)
        ? min
        : min + ((value - min + 1 + this.dice.below(max - min)) % (max - min + 1))
    const tape = new Tape(
      this.dice.seed(),
      this.current.draws.with(position, { min, max, value: other }),
      other < value,
    )
    const { objects } = tape.generate(this.subject.scenario.world, this.bias).value
    return { draws: tape.draws, objects }
  }

  /** The object that differs least from its namesake, but does differ. */
  private nearestIn({ objects }: Variant): { object: Manifest; distance: number } | undefined {
    const { loops } = this.subject
    let nearest: { object: Manifest; distance: number } | undefined
    for (const before of this.editable) {
      const object = objects.find(
        ({ kind, metadata }) =>
          kind === before.kind &&
          metadata.name === before.metadata.name &&
          metadata.namespace === before.metadata.namespace,
      )
      const fields = object
        ? differingFields(editableContent(loops, before), editableContent(loops, object))
        : []
      // Derived worlds spend many draws on labels, which few controllers read.
      const distance = fields.length + (fields[0]?.[0] === 'metadata' && this.dice.chance(0.7) ? 1 : 0)
      if (object && distance > 0 && distance < (nearest?.distance ?? Infinity)) nearest = { object, distance }
    }
    return nearest
  }

  /** More can happen where the controller has an object and objects name each other. Few objects are quicker. */
  private promiseOf({ objects }: World): number {
    const primary = objects.filter((object) => isPrimary(this.subject.loops, object))
    const links = objects.filter(({ metadata: _, ...content }, i) => {
      const texts = new Set<string>()
      mapStrings(content, (text) => {
        texts.add(text)
        return text
      })
      return objects.some((other, j) => j !== i && texts.has(other.metadata.name))
    })
    const kinds = new Set(objects.map(({ kind }) => kind))
    return (
      10 * Math.min(primary.length, this.keys) +
      1.5 * Math.min(links.length, 2) +
      1.5 * kinds.size -
      objects.length
    )
  }
}
