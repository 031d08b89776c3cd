import type { Kind, KubeObject } from '@purekube/core'
import { printable } from '../text/printable.js'
import { recordObject } from './reads.js'

/** A list of at least so many objects is worth remembering. */
export const LONG = 32

/** Spells long lists as JSON. Many keys tend to read the same one, and it changes by an object at a time. */
export class ListSpeller {
  private readonly texts = new WeakMap<KubeObject, string>()
  private readonly latest = new Map<Kind, { objects: readonly KubeObject[]; bytes: Buffer }>()

  spell(kind: Kind, objects: readonly KubeObject[]): Buffer {
    const latest = this.latest.get(kind)
    if (latest && areSame(latest.objects, objects)) return latest.bytes
    const bytes = Buffer.from(`[${objects.map((object) => this.textOf(kind, object)).join()}]`)
    this.latest.set(kind, { objects, bytes })
    return bytes
  }

  private textOf(kind: Kind, object: KubeObject): string {
    const text = this.texts.get(object) ?? printable(JSON.stringify(recordObject(kind, object)))
    this.texts.set(object, text)
    return text
  }
}

const areSame = (a: readonly KubeObject[], b: readonly KubeObject[]): boolean =>
  a.length === b.length && a.every((object, at) => object === b[at])
