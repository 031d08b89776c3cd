// A controller with a bug that only a fault brings out: it settles, `check` catches it, and the mended one passes.
import { childOf, controller, create, get, kind, manages, reads } from '@purekube/core'
import type { Controller, Key, ObservedOf, Plan } from '@purekube/core'
import { ConfigMap, Secret } from '@purekube/core/kinds/core'
import { arbitraryObjects, check, CheckFailure, simulate } from '@purekube/testkit'

const Team = kind({ apiVersion: 'example.com/v1', kind: 'Team', plural: 'teams', scope: 'Namespaced' })

function* observe(key: Key) {
  return {
    team: yield* get(Team, key),
    secret: yield* get(Secret, key),
    settings: yield* get(ConfigMap, key),
  }
}
type Seen = ObservedOf<typeof observe>

function hasty({ team, secret }: Seen): Plan {
  if (team === null || secret !== null) return []
  const metadata = childOf(Team, team)
  return [create(Secret, { metadata }), create(ConfigMap, { metadata })]
}

function mended({ team, secret, settings }: Seen): Plan {
  if (team === null) return []
  const metadata = childOf(Team, team)
  return [
    ...(secret === null ? [create(Secret, { metadata })] : []),
    ...(settings === null ? [create(ConfigMap, { metadata })] : []),
  ]
}

const teams = (reconcile: (seen: Seen) => Plan): Controller =>
  controller({
    name: 'teams',
    for: Team,
    uses: () => [reads(Team), manages(Secret), manages(ConfigMap)],
    observe,
    reconcile,
  })

const show = (heading: string, text: string): void =>
  console.log(`${heading}\n\n${text.replace(/^(?=.)/gm, '  ')}\n`)

show('1. A controller is a pure function, from what it sees to what it wants done:', String(hasty))

const red = { apiVersion: Team.apiVersion, kind: Team.kind, metadata: { name: 'red' } }
const { timeline, settled } = await simulate(teams(hasty), { objects: [red] })
show(
  '2. On an in-memory cluster, all goes well:',
  [...timeline, settled ? 'Settled.' : 'Did not settle.'].join('\n'),
)

const scenario = { seed: 1, world: arbitraryObjects(Team).map((objects) => ({ objects })) }
const failure = await check(teams(hasty), scenario).catch((error: unknown) => error)
if (!(failure instanceof CheckFailure)) throw new Error('check missed the bug', { cause: failure })
show(
  '3. check() adds crashes, stale caches and edits. With no rule from us, it finds a bug and shrinks it:',
  failure.message,
)

const { runs, reconciles } = await check(teams(mended), scenario)
console.log(`4. Mended to look at each child, it passes ${runs} runs with ${reconciles} reconciles.\n`)
console.log('The code is examples/demo.ts. `npm run example:all` shows the five built-in controllers,')
console.log('and `npx purekube init DIR` starts an operator of your own.')
