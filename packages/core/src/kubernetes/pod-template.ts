import { isList, isRecord, member } from '../json.js'
import type { PodTemplateSpec } from '../kinds/core.js'
import type { DeepPartial } from '../schema/deep-partial.js'

type Fields = Readonly<Record<string, unknown>>

const byName = (item: Fields): unknown => item.name

/** What identifies an item, in each list that merges. Any other list is replaced whole. */
const KEYS: Readonly<Record<string, (item: Fields) => unknown>> = {
  containers: byName,
  env: byName,
  ephemeralContainers: byName,
  hostAliases: (alias) => alias.ip,
  imagePullSecrets: byName,
  initContainers: byName,
  ownerReferences: (owner) => owner.uid,
  ports: (port) => JSON.stringify([port.containerPort, port.protocol ?? 'TCP']),
  resourceClaims: byName,
  schedulingGates: byName,
  topologySpreadConstraints: (constraint) => constraint.topologyKey,
  volumeDevices: (device) => device.devicePath,
  volumeMounts: (mount) => mount.mountPath,
  volumes: byName,
}

const isSource = (field: string): boolean => field !== 'name'
const isHandler = (field: string): boolean =>
  ['exec', 'grpc', 'httpGet', 'sleep', 'tcpSocket'].includes(field)

/** The fields of which a server allows only one, so that their choice must displace ours. */
const CHOICES: Readonly<Record<string, (field: string) => boolean>> = {
  env: isSource,
  livenessProbe: isHandler,
  postStart: isHandler,
  preStop: isHandler,
  readinessProbe: isHandler,
  resourceClaims: isSource,
  startupProbe: isHandler,
  valueFrom: isSource,
  volumes: isSource,
}

/**
 * Lays a user's partial Pod template over ours, as a strategic merge does. Their values win. Containers, variables,
 * volumes, mounts, ports and the like merge by key, and their new items follow ours. Other lists are replaced whole.
 */
export const overlayPodTemplate = (
  ours: PodTemplateSpec,
  theirs: DeepPartial<PodTemplateSpec> | undefined,
): PodTemplateSpec => overlay(ours, theirs ?? undefined, '') as PodTemplateSpec

function overlay(ours: unknown, theirs: unknown, field: string): unknown {
  if (theirs === undefined) return ours
  if (isRecord(theirs)) return overlayFields(isRecord(ours) ? ours : {}, theirs, field)
  if (isList(theirs)) return overlayItems(isList(ours) ? ours : [], theirs, field)
  return theirs ?? undefined
}

function overlayFields(ours: Fields, theirs: Fields, field: string): Fields {
  const isChoice = member(CHOICES, field) ?? (() => false)
  const isGiven = (name: string): boolean => (member(theirs, name) ?? null) !== null
  const theyChoose = Object.keys(theirs).some((name) => isChoice(name) && isGiven(name))
  const entries = Object.keys({ ...ours, ...theirs })
    .filter((name) => !(theyChoose && isChoice(name)) || isGiven(name))
    .map((name) => [name, overlay(member(ours, name), member(theirs, name), name)] as const)
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

function overlayItems(
  ours: readonly unknown[],
  theirs: readonly unknown[],
  field: string,
): readonly unknown[] {
  if (field === 'finalizers') return [...new Set([...ours, ...theirs])]
  const keyOf = member(KEYS, field)
  if (!keyOf) return theirs
  const items = ours.filter(isRecord)
  const places = new Map(items.map((item, i) => [keyOf(item), i]))
  for (const item of theirs.filter(isRecord)) {
    const place = places.get(keyOf(item)) ?? items.length
    places.set(keyOf(item), place)
    items[place] = overlayFields(items[place] ?? {}, item, field)
  }
  return items
}
