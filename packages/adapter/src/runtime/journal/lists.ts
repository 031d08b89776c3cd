import type { Kind, KubeObject } from '@purekube/core'
import { printable } from '../text/printable.js'

/** A list of at least so many objects is worth remembering. */
export const LONG = 32

/** Spells long lists as JSON. Many keys tend to read the same one, and it changes by an object at a time. */
export class ListSpeller {
  private readonly texts = new WeakMap<KubeObject, string>()
  private readonly latest = new Map<Kind, { objects: readonly KubeObject[]; bytes: Buffer }>()

  spell(kind: Kind, objects: readonly KubeObject[], record: (object: KubeObject) => unknown): Buffer {
    const latest = this.latest.get(kind)
    if (latest && areSame(latest.objects, objects)) return latest.bytes
    const bytes = Buffer.from(`[${objects.map((object) => this.textOf(object, record)).join()}]`)
    this.latest.set(kind, { objects, bytes })
    return bytes
  }

  private textOf(object: KubeObject, record: (object: KubeObject) => unknown): string {
    const text = this.texts.get(object) ?? printable(JSON.stringify(record(object)))
    this.texts.set(object, text)
    return text
  }
}

const areSame = (a: readonly KubeObject[], b: readonly KubeObject[]): boolean =>
  a.length === b.length && a.every((object, at) => object === b[at])
