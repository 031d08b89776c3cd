import { struct, withDefault } from '@purekube/core'
import * as t from 'io-ts'
import { RequestError } from './errors.js'

export interface Page<A> {
  readonly items: readonly A[]
  readonly next: string | undefined
}

type Links = readonly { readonly rel: string; readonly href: string }[]

const MOST_PAGES = 1000

export const links: t.Type<Links> = withDefault(
  t.readonlyArray(struct({ rel: t.string, href: t.string })),
  [],
)

export const nextLink = (links: Links): string | undefined => links.find(({ rel }) => rel === 'next')?.href

export function queryString(parameters: Readonly<Record<string, string>>): string {
  const pairs = Object.entries(parameters).map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
  return pairs.length > 0 ? `?${pairs.join('&')}` : ''
}

/** Only a link's query string is used: behind a proxy, its host may be one that must not get the token. */
export async function allPages<A>(
  parameters: Readonly<Record<string, string>>,
  fetchPage: (query: string) => Promise<Page<A>>,
): Promise<A[]> {
  const pages = new Map<string, readonly A[]>()
  for (let query = queryString(parameters); !pages.has(query) && pages.size < MOST_PAGES;) {
    const { items, next } = await fetchPage(query)
    pages.set(query, items)
    if (!next) return [...pages.values()].flat()
    query = new URL(next, 'http://base.invalid').search
  }
  throw new RequestError(`the list's next links go on without end, after ${pages.size} pages`)
}
