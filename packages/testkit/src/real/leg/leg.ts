import { loadKubeConfig } from '@purekube/adapter'
import { loopsOf, webhooksOf, type Loop } from '@purekube/adapter/internal/config'
import { connect } from '@purekube/adapter/internal/http'
import type { Manifest, Runnable } from '@purekube/core'
import { isSecret } from '../../report/describe.js'
import { failureOf } from '../../report/failure.js'
import type { Scenario } from '../../scenario/scenario.js'
import { configOf } from '../../scenario/world.js'
import type { Story } from '../../search/stories.js'
import type { Setting } from '../../simulation/outside.js'
import { Simulation } from '../../simulation/simulation.js'
import type { RealApiServer } from '../api-server.js'
import { findBinaries } from '../binaries/find.js'
import { innardsOf, startApiServer } from '../start-api-server.js'
import { crdsFor, provideCrds } from './crds.js'
import { differencesBetween } from './differences.js'
import { play, type Played } from './play.js'
import type { Venue } from './real-cluster.js'
import { RealSimulation } from './real-simulation.js'
import type { RealServerSummary } from './options.js'

/** A watch must last through a story. */
const WATCH_SECONDS = 3600

const DIFFERENCES_IN_A_WARNING = 5

export interface LegOptions {
  /** How many stories to play. The others take the place of those whose world the server refuses. */
  readonly runs: number
  readonly server?: RealApiServer
  readonly warn: (message: string) => void
  /** The replay line of a story. */
  readonly replayOf: (story: Story) => string
}

/** A story, and how it went on the embedded cluster. */
interface Rehearsal {
  readonly story: Story
  readonly setting: Setting & Pick<Scenario, 'neighbours'>
  readonly twin: Simulation
  readonly played: Played
}

type Outcome =
  | { readonly refusal: string }
  | (Played & { readonly differences: readonly string[]; readonly failsAlike: boolean })

/** Plays stories on a real API server, and judges the laws of rest there. It rejects with a `CheckFailure`. */
export async function playOnRealServer(
  controller: Runnable,
  scenario: Scenario,
  stories: readonly Story[],
  options: LegOptions,
): Promise<RealServerSummary> {
  const all: Rehearsal[] = []
  for (const story of stories) all.push(await rehearse(controller, scenario, story))
  // A story in which the controller does nothing would pass on any server.
  const rehearsals = all.some(isEventful) ? all.filter(isEventful) : all
  const twins = rehearsals.map(({ twin }) => twin)
  const crds = crdsFor(twins, scenario.crds)
  const server =
    options.server ??
    (await start(
      crds,
      twins.some(({ loops }) => hasWebhooks(loops)),
    ))
  try {
    await provideCrds(server, crds)
    const connection = connect(await loadKubeConfig({ file: server.kubeconfig }), {
      watchTimeoutSeconds: WATCH_SECONDS,
    })
    const venue = { server, connection, collectsGarbage: innardsOf(server)?.collectsGarbage ?? false }
    return await playAll(controller, scenario, rehearsals, venue, options).finally(() => connection.close())
  } finally {
    if (!options.server) await server.stop()
  }
}

async function rehearse(controller: Runnable, scenario: Scenario, story: Story): Promise<Rehearsal> {
  const { world, changes } = story
  const setting = {
    ...scenario,
    world,
    skipsDenied: true,
    loops: loopsOf(controller, configOf(controller, world)),
  }
  const twin = new Simulation(setting)
  return { story, setting, twin, played: await play(twin, scenario, changes) }
}

const isEventful = ({ played }: Rehearsal): boolean =>
  played.lines.some(
    ({ byKey, direction }) => byKey && direction.type !== 'fromServer' && direction.type !== 'alone',
  )

function hasWebhooks(loops: readonly Loop[]): boolean {
  const { admissions, conversions } = webhooksOf(loops)
  return admissions.length + conversions.length > 0
}

async function start(crds: readonly Manifest[], webhooks: boolean): Promise<RealApiServer> {
  // The envtest archives have no kube-controller-manager.
  const garbageCollector = await findBinaries(true).then(
    () => true,
    () => false,
  )
  return startApiServer({ crds, webhooks, garbageCollector })
}

async function playAll(
  controller: Runnable,
  scenario: Scenario,
  rehearsals: readonly Rehearsal[],
  venue: Venue,
  options: LegOptions,
): Promise<RealServerSummary> {
  const refusals: string[] = []
  const differences = new Set<string>()
  let runs = 0
  for (const [index, rehearsal] of rehearsals.entries()) {
    if (runs === options.runs) break
    const outcome = await perform(scenario, rehearsal, venue, index === 0)
    if ('refusal' in outcome) {
      refusals.push(outcome.refusal)
      options.warn(`the real API server refuses a world, which is left out there: ${outcome.refusal}`)
      continue
    }
    runs++
    for (const difference of outcome.differences) differences.add(difference)
    if (outcome.violation === undefined) continue
    throw failureOf({
      ...outcome.violation,
      controller: controller.name,
      runs,
      replay: options.replayOf(rehearsal.story),
      world: rehearsal.story.world,
      lines: outcome.lines,
      changes: Object.keys(scenario.changes ?? {}),
      loops: rehearsal.setting.loops,
      real: { differences: outcome.differences, failsAlike: outcome.failsAlike },
    })
  }
  if (runs === 0) {
    const why = refusals[0] ? `it refuses every world. The first: ${refusals[0]}` : 'there was no world'
    throw new Error(`check played nothing on the real API server, since ${why}`)
  }
  if (differences.size > 0) options.warn(warningOf([...differences]))
  return { runs, leftOut: refusals.length, differences: [...differences] }
}

async function perform(
  scenario: Scenario,
  rehearsal: Rehearsal,
  venue: Venue,
  isFirst: boolean,
): Promise<Outcome> {
  const { story, setting, twin } = rehearsal
  const simulation = new RealSimulation(setting, twin, venue)
  const stopAdmitting = await serveWebhooks(venue.server, setting.loops, isFirst)
  try {
    const refusal = await simulation.load()
    if (refusal !== undefined) return { refusal: withoutSecrets(refusal, setting) }
    const played = await play(simulation, scenario, story.changes)
    const ends = played.rests.flatMap((real, i) => {
      const embedded = rehearsal.played.rests[i]
      // A report tells how things stood at the failure, and a summary all that came up.
      const counts = !played.violation || i === played.rests.length - 1
      return embedded && counts ? differencesBetween(embedded, real, setting) : []
    })
    const failsAlike = rehearsal.played.violation?.law === played.violation?.law
    return { ...played, failsAlike, differences: [...new Set([...simulation.differences, ...ends])] }
  } finally {
    simulation.replicas[0]?.engine.halt()
    await stopAdmitting?.()
    await simulation.cluster.close()
  }
}

/** Admissions follow the settings of each world. A conversion is set up once, since that changes its CRD. */
async function serveWebhooks(
  server: RealApiServer,
  loops: readonly Loop[],
  converts: boolean,
): Promise<(() => Promise<void>) | undefined> {
  if (!hasWebhooks(loops)) return undefined
  const webhooks = innardsOf(server)?.webhooks
  if (!webhooks)
    throw new Error(
      'a controller with an admission or a conversion needs a realServer from startApiServer({ webhooks: true })',
    )
  return webhooks.serveLoops(loops, { converts })
}

/** The server quotes the values that it refuses. */
function withoutSecrets(refusal: string, { world, loops }: Setting): string {
  const isAbout = ({ kind, metadata }: Manifest): boolean => refusal.includes(`${kind} ${metadata.name}`)
  const isWithheld = world.objects.some((object) => isSecret(object, loops) && isAbout(object))
  return isWithheld
    ? refusal.replace(/(: 4\d\d) .*/s, '$1 (the reason is withheld, since the kind is sensitive)')
    : refusal
}

function warningOf(differences: readonly string[]): string {
  const more = differences.length - DIFFERENCES_IN_A_WARNING
  const shown = [
    ...differences.slice(0, DIFFERENCES_IN_A_WARNING),
    ...(more > 0 ? [`and ${more} more, which the summary has`] : []),
  ]
  return `the real API server differs from the embedded cluster, though no law breaks: ${shown.join('; ')}`
}
