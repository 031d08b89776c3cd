import { createHash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Manifest } from '@purekube/core'
import { addressesOf, machine, machineName, portsOf, SERVICE, service } from './fleet.js'
import type { Usage } from './probe.js'
import { purekube, type Contender } from './program.js'
import { until, untilIdle, type Stage } from './stage.js'

export interface Fleet {
  readonly namespace: string
  readonly machines: number
}

export interface Convergence extends Usage {
  readonly seconds: number
  readonly writes: number
  /** Equal for programs that wrote the same slices. */
  readonly digest: string
}

/** On a new stage, from no slices to all, counted from the start of the process. */
export async function converge(
  stage: Stage,
  contender: Contender,
  { namespace, machines }: Fleet,
): Promise<Convergence> {
  const seen = new Set<string>()
  const unfollow = await stage.follow(namespace, (slice) => seen.add(slice.metadata.name))
  const started = performance.now()
  const program = stage.start(contender, namespace)
  await until(() => seen.size === 2 * machines)
  const seconds = (performance.now() - started) / 1000
  await untilIdle(program)
  const usage = await program.usage()
  await program.stop()
  unfollow()
  return {
    ...usage,
    seconds,
    writes: await stage.writes(),
    digest: digestOf(await stage.slices(namespace)),
  }
}

function digestOf(slices: readonly Manifest[]): string {
  const hash = createHash('sha256')
  for (const { metadata, addressType, endpoints, ports } of slices) {
    const owners = metadata.ownerReferences?.map(({ uid: _differs, ...owner }) => owner)
    hash.update(JSON.stringify([metadata.name, metadata.labels, owners, addressType, endpoints, ports]))
  }
  return hash.digest('hex')
}

export interface Reactions {
  readonly writesAfterRestart: number
  /** Milliseconds from sending one Machine's change to seeing its slice, with nothing else going on. */
  readonly quiet: readonly number[]
  /** The same while every slice is being rewritten. */
  readonly duringMassWake: readonly number[]
}

const QUIET_SAMPLES = 300

/** Restarts purekube on a converged fleet, and then changes Machines one at a time. */
export async function react(stage: Stage, { namespace, machines }: Fleet): Promise<Reactions> {
  const writesBefore = await stage.writes()
  const program = stage.start(purekube, namespace)
  await sleep(2000)
  await untilIdle(program)
  const writesAfterRestart = (await stage.writes()) - writesBefore

  const NEW_PORT = 30081
  const rewritten = new Set<string>()
  let awaited: { name: string; address: string; arrived: () => void } | undefined
  const unfollow = await stage.follow(namespace, ({ metadata: { name }, endpoints, ports }) => {
    if (name === awaited?.name && JSON.stringify(endpoints).includes(`"${awaited.address}"`))
      awaited.arrived()
    if (JSON.stringify(ports).includes(`${NEW_PORT}`)) rewritten.add(name)
  })
  let round = 0
  async function sample(): Promise<number> {
    await sleep(20)
    // A stride that is prime to the fleet's size visits Machines all over the queue.
    const i = (++round * 2311) % machines
    const addresses = addressesOf(i, 1 + (round % 249))
    const seen = new Promise<void>((arrived) => {
      awaited = { name: `${SERVICE}-${machineName(i)}-ipv4`, address: addresses[0]?.address ?? '', arrived }
    })
    const started = performance.now()
    await Promise.all([stage.server.patchStatus(machine(namespace, i), { status: { addresses } }), seen])
    return performance.now() - started
  }

  const [quiet, duringMassWake] = [[] as number[], [] as number[]]
  while (quiet.length < QUIET_SAMPLES) quiet.push(await sample())
  await stage.server.patch(service(namespace), { spec: { ports: portsOf(NEW_PORT) } })
  while (rewritten.size < 2 * machines) duringMassWake.push(await sample())
  await program.stop()
  unfollow()
  return { writesAfterRestart, quiet, duringMassWake }
}
