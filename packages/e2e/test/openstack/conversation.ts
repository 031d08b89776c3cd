import type { Aggregate, Registration, Server } from '@purekube/core/onboarding'
import { config, FENCE, hosts, MARK, ZONE } from './cloud.js'

/** The cloud or its model. */
export interface Partner {
  perform(name: string, input: unknown): Promise<unknown>
  /** Repeats the assertion while time passes. */
  until(assertion: () => Promise<void>): Promise<void>
  breakGuests(host: string): void
}

const UNKNOWN = '00000000-0000-4000-8000-000000000000'

/** Every query and command, with its refusals. In the transcript, ids and times are reduced to their form. */
export async function converse(partner: Partner) {
  const transcript: [string, unknown][] = []
  const ask = async <T>(name: string, input: object = {}) => (await partner.perform(name, input)) as T
  async function note<T>(
    about: string,
    name: string,
    input: object,
    essence = (answer: T): unknown => answer,
  ) {
    const outcome = await ask<T>(name, input).then(essence, (error: Error) => error.message)
    const form = JSON.stringify(outcome ?? 'done')
      .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uuid>')
      .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z/g, '<time>')
    transcript.push([`${name}: ${about}`, JSON.parse(form)])
  }

  const [good, bad] = hosts
  const ours = (found: Registration[]) =>
    found.filter(({ host }) => hosts.includes(host)).sort((a, b) => a.host.localeCompare(b.host))
  for (const pattern of [good, bad, good.toUpperCase(), `${MARK}-absent`])
    await note(pattern, 'hypervisors', { pattern }, ours)
  const serviceOf = async (host: string) =>
    (await ask<Registration[]>('hypervisors', { pattern: host })).find((one) => one.host === host)?.serviceId

  await note('the fence', 'createAggregate', { name: FENCE })
  await note('twice', 'createAggregate', { name: FENCE })
  await note('in another case', 'createAggregate', { name: FENCE.toUpperCase() })
  await note('an empty zone', 'createAggregate', { name: ZONE, zone: '' })
  await note('a zone', 'createAggregate', { name: ZONE, zone: ZONE })
  await note('another zone', 'createAggregate', { name: `${ZONE}2`, zone: `${ZONE}2` })
  const aggregates = await ask<Aggregate[]>('aggregates')
  const member = (aggregate: string, host: string) => ({
    aggregateId: aggregates.find(({ name }) => name === aggregate)?.id ?? 2 ** 30,
    host,
  })
  await note('to the fence', 'addHost', member(FENCE, good))
  await note('to the zone', 'addHost', member(ZONE, good))
  await note('twice', 'addHost', member(ZONE, good))
  await note('to a second zone', 'addHost', member(`${ZONE}2`, good))
  await note('an unknown host', 'addHost', member(ZONE, `${MARK}-absent`))
  await note('an unknown aggregate', 'addHost', member('absent', good))
  await note('the other host', 'addHost', member(ZONE, bad))
  await note('a member', 'removeHost', member(FENCE, good))
  await note('twice', 'removeHost', member(FENCE, good))
  await note('afterwards', 'aggregates', {}, (all: Aggregate[]) =>
    all
      .filter(({ name }) => name.startsWith(MARK))
      .map(({ name, hosts }) => [name, hosts.toSorted()])
      .sort(),
  )

  type Item = { id: string; name?: string }
  const configured = (flavors: Item[]) => flavors.filter(({ name }) => name === config.testFlavorName)
  await note('the configured one', 'flavors', {}, (all: Item[]) => configured(all).map(({ name }) => name))
  await note('by name', 'images', { name: config.testImageName }, (all: Item[]) => all.slice(0, 1))
  await note('by part of the name', 'images', { name: config.testImageName.slice(1) })
  await note('of the project', 'networks', {}, (all: Item[]) => all.slice(0, 1))
  const recipe = {
    zone: ZONE,
    host: good,
    flavorId: configured(await ask('flavors'))[0]?.id,
    imageId: (await ask<Item[]>('images', { name: config.testImageName }))[0]?.id,
    networkId: (await ask<Item[]>('networks')).map(({ id }) => id).sort()[0],
    volume: { type: config.testVolumeType, sizeGiB: config.testVolumeSizeGiB, bus: config.testDiskBus },
  }
  const refused = { ...recipe, name: `${MARK}-refused` }
  await note('an unknown one', 'enableService', { serviceId: UNKNOWN })
  await note('a disabled one', 'enableService', { serviceId: await serviceOf(good) })
  await note('twice', 'enableService', { serviceId: await serviceOf(good) })
  await note('of an unknown flavor', 'createServer', { ...refused, flavorId: UNKNOWN })
  await note('of an unknown image', 'createServer', { ...refused, imageId: UNKNOWN })
  await note('in an unknown network', 'createServer', { ...refused, networkId: UNKNOWN })
  await note('of an unknown volume type', 'createServer', {
    ...refused,
    volume: { ...recipe.volume, type: 'absent' },
  })

  const listed = (name: string) => ask<Server[]>('servers', { name })
  const untilAll = (name: string, holds: (server: Server) => boolean) =>
    partner.until(async () => {
      if (!(await listed(name)).every(holds)) throw new Error(`${name} is still changing`)
    })
  async function boot(label: string, host: string, zone = ZONE) {
    const name = `${MARK}-${label}`
    await note(label, 'createServer', { ...recipe, name, host, zone })
    await note(`${label}, at once`, 'servers', { name }, (all: Server[]) => all.map((one) => one.name))
    await untilAll(name, ({ status, taskState }) => status !== 'BUILD' && taskState === undefined)
    await note(`${label}, built`, 'servers', { name })
    const [{ id, hostname }] = (await listed(name)) as [Server]
    // The rest of a message depends on the hypervisor.
    await note(
      label,
      'server',
      { id },
      ({ fault }: { fault: string }) => (/^No valid host/.exec(fault) ?? [fault !== ''])[0],
    )
    return { id, prompt: `${hostname} login:` }
  }

  const { id, prompt } = await boot(`With.Dots-${'long'.repeat(15)}`, good)
  const input = { id, lines: config.consoleLines }
  await partner.until(async () => {
    if (!(await ask<string>('consoleOutput', input)).includes(prompt)) throw new Error(`no "${prompt}" yet`)
  })
  await note('of a guest', 'consoleOutput', input, (output: string) => output.includes(prompt))
  await boot('wrong-zone', good, 'absent')
  await note('of a server with no host', 'consoleOutput', { ...input, id: (await boot('unplaced', bad)).id })
  await ask('enableService', { serviceId: await serviceOf(bad) })
  partner.breakGuests(bad)
  await note('of a failed server', 'consoleOutput', { ...input, id: (await boot('failing', bad)).id })

  const names = (all: Server[]) => all.map(({ name }) => name)
  for (const name of [`${MARK}-`, `${MARK.slice(2)}-FAIL`, `^${MARK}.un`, `${MARK}-absent`, `${MARK}(`])
    await note(name, 'servers', { name }, names)

  for (const server of await listed(`${MARK}-`)) await note(server.status, 'deleteServer', { id: server.id })
  await note('live after deletion', 'servers', { name: `${MARK}-` }, (all: Server[]) =>
    all.filter(({ taskState }) => taskState !== 'deleting'),
  )
  await note('twice', 'deleteServer', { id })
  await untilAll(`${MARK}-`, () => false)
  for (const name of ['deleteServer', 'server', 'consoleOutput']) await note('gone', name, input)
  return transcript
}
