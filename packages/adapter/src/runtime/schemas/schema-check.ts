import { isBuiltIn, schemaOf } from '@purekube/core/internal/shapes'
import type { Kind } from '@purekube/core'
import { apiVersionsOf, declaresFields } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import { kindUses, type Loop } from '../../engine/loop.js'
import { hasCode, type ApiServer, type Clusters, type Collection } from '../../engine/ports/api-server.js'
import type { Clock } from '../../engine/ports/clock.js'
import type { Connection } from '../http/connect.js'
import { KindCheck, type Finding } from './kind-check.js'
import { PublishedSchemas } from './published.js'

/** A finding, with whom it concerns. */
export interface Notice {
  readonly controller: string
  readonly fatal: boolean
  readonly kind: Kind
  readonly finding: Finding
}

interface Subject {
  readonly controller: string
  readonly fatal: boolean
  readonly cluster: string
  readonly check: KindCheck
}

/** Compares the kinds of some controllers with the schemas that their clusters publish. */
export class SchemaCheck {
  /** For the engine. Its lists show which versions are served, and when that changes. */
  readonly clusters: Clusters
  private readonly subjects: Subject[] = []
  private readonly reached = new Set<string>()
  private stopped = false

  constructor(
    loops: readonly Loop[],
    connections: Readonly<Record<string, Connection>>,
    clock: Clock,
    changed: () => void,
  ) {
    const clusters: Record<string, ApiServer> = {}
    for (const [cluster, connection] of Object.entries(connections)) {
      clusters[cluster] = this.observing(cluster, connection)
      const schemas = new PublishedSchemas(connection)
      const livesHere = ({ cluster: name = 'main' }: Kind): boolean =>
        cluster === (name in connections ? name : 'main')
      for (const controller of new Set(loops.map((loop) => loop.controller))) {
        const members = loops.filter((loop) => loop.controller === controller)
        const fatal = members.some(({ definition }) => definition.schemaMismatch === 'fatal')
        const kinds = [...new Set(kindUses(members).map((use) => use.kind))]
        for (const kind of kinds.filter(livesHere).filter(declaresFields).filter(mayDiffer)) {
          const optional = kindUses(members).every((use) => use.kind !== kind || use.optional)
          const check = new KindCheck(kind, schemas, clock, fatal, changed, optional)
          this.subjects.push({ controller, fatal, cluster, check })
        }
      }
    }
    this.clusters = clusters as Clusters
  }

  start(): void {
    for (const { check } of this.subjects) check.start()
  }

  /** Looks anew where a mismatch is fatal. A standby's findings may be months old when it comes to lead. */
  repeat(): void {
    for (const { check, fatal } of this.subjects) if (fatal) check.start()
  }

  stop(): void {
    this.stopped = true
    for (const { check } of this.subjects) check.stop()
  }

  get settled(): boolean {
    return this.subjects.every(({ check }) => !check.pending)
  }

  notices(): Notice[] {
    return this.subjects.flatMap(({ controller, fatal, check: { kind, finding } }) =>
      finding ? [{ controller, fatal, kind, finding }] : [],
    )
  }

  /** Why a controller, or any of them, may not run. */
  obstacles(of?: string): string[] {
    return this.subjects.flatMap(({ controller, fatal, check: { kind, finding, pending } }) => {
      if (!fatal || (of !== undefined && of !== controller)) return []
      if (finding?.type === 'mismatch') return [describe({ controller, fatal, kind, finding })]
      return pending ? [`${controller} waits for the schema of ${kind.kind}`] : []
    })
  }

  private observing(cluster: string, server: ApiServer): ApiServer {
    return {
      watch: (collection, version, sink) => server.watch(collection, version, sink),
      send: (request, purpose) => {
        const send = server.send(request, purpose)
        if (request.verb !== 'list') return send
        return async () => {
          const reply = await send()
          if (E.isRight(reply) || hasCode(reply.left, 404)) this.listed(cluster, request, E.isRight(reply))
          return reply
        }
      },
    }
  }

  private listed(cluster: string, { apiVersion, plural }: Collection, served: boolean): void {
    if (this.stopped) return
    const isFirst = !this.reached.has(cluster)
    this.reached.add(cluster)
    for (const { check } of this.subjects.filter((one) => one.cluster === cluster)) {
      if (isFirst) check.reached()
      if (check.kind.plural === plural && apiVersionsOf(check.kind).includes(apiVersion))
        check.listed(apiVersion, served)
    }
  }
}

export function describe({ controller, fatal, kind, finding }: Notice): string {
  const schema = `the schema of ${finding.apiVersion} ${kind.kind}`
  switch (finding.type) {
    case 'fit':
      return `${controller} fits ${schema}`
    case 'unavailable':
      return `${controller} was not compared with ${schema}: ${finding.reason}`
    case 'mismatch':
      return `${controller} does not fit ${schema}${fatal ? ', and writes nothing' : ''}: ${finding.fields.join('; ')}`
  }
}

/** A generated built-in kind has every field of the newest server, and an older one rightly lacks some. */
const mayDiffer = (kind: Kind): boolean => !isBuiltIn(kind) || schemaOf(kind) === undefined
