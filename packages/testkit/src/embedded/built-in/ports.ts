import type { JsonObject } from '@purekube/core'
import { duplicate, unsupported } from '../errors.js'
import { textAt } from '../json.js'
import { nameProblems } from '../metadata.js'

const PROTOCOLS = ['SCTP', 'TCP', 'UDP']

/** What Services and EndpointSlices both ask of their ports. */
export const portProblems = (path: string, ports: readonly JsonObject[]): string[] =>
  ports.flatMap(({ name, protocol }, at) => [
    ...(name ? nameProblems(`${path}[${at}].name`, textAt(name), 'label') : []),
    ...(ports.findIndex((other) => other.name === name) < at
      ? [duplicate(`${path}[${at}].name`, name ?? '')]
      : []),
    ...(PROTOCOLS.includes(textAt(protocol))
      ? []
      : [unsupported(`${path}[${at}].protocol`, protocol, PROTOCOLS)]),
  ])
