import type { HandlerContext, Implementation } from '@purekube/adapter'
import type { JsonObject } from '@purekube/core'
import type { openStack } from '@purekube/core/onboarding'
import type { Reply, Request } from '../client/http.js'
import { allPages, nextLink, queryString } from '../client/pages.js'
import { bodyOf, expectStatus, quote } from '../client/replies.js'
import type { Session } from '../client/session.js'
import { RequestError } from '../client/errors.js'
import * as replies from './nova-replies.js'

export type Cloud = Implementation<typeof openStack.queries, typeof openStack.commands>

type Nova = (
  context: HandlerContext,
  method: Request['method'],
  path: string,
  body?: JsonObject,
) => Promise<Reply>

/** Ids are UUIDs from this version on. From 2.88 on, Nova waits for the uptime of each host that matches. */
const LOOKUP_VERSION = '2.53'

const novaAt =
  (session: Session, version: string): Nova =>
  async ({ signal }, method, path, body) => {
    const headers = { 'openstack-api-version': `compute ${version}` }
    const reply = await session.call({ service: 'compute', method, path, headers, body }, signal)
    if (reply.status !== 406) return reply
    const hint = `Nova does not offer microversion ${version}: set computeMicroversion to one that it does`
    throw new RequestError(`${hint}, from 2.90 on. ${quote(reply)}`, reply.status)
  }

/** Hypervisors, aggregates and services. */
export function hostOperations(
  admin: Session,
  version: string,
): Pick<
  Cloud,
  'hypervisors' | 'aggregates' | 'createAggregate' | 'addHost' | 'removeHost' | 'enableService'
> {
  const nova = novaAt(admin, version)
  const changeAggregate = async (context: HandlerContext, path: string, body: JsonObject): Promise<void> =>
    void bodyOf(await nova(context, 'POST', `/os-aggregates${path}`, body), replies.changedAggregate)

  return {
    async hypervisors({ pattern }, context) {
      const path = `/os-hypervisors/detail${queryString({ hypervisor_hostname_pattern: pattern })}`
      const reply = await novaAt(admin, LOOKUP_VERSION)(context, 'GET', path)
      if (reply.status === 404) return []
      return bodyOf(reply, replies.hypervisorList).hypervisors.map(({ id, hypervisor_hostname, service }) => {
        return { id, hostname: hypervisor_hostname, serviceId: service.id, host: service.host }
      })
    },

    aggregates: async (_, context) =>
      bodyOf(await nova(context, 'GET', '/os-aggregates'), replies.aggregateList).aggregates,

    createAggregate: ({ name, zone }, context) =>
      changeAggregate(context, '', { aggregate: { name, availability_zone: zone } }),

    addHost: ({ aggregateId, host }, context) =>
      changeAggregate(context, `/${aggregateId}/action`, { add_host: { host } }),

    removeHost: ({ aggregateId, host }, context) =>
      changeAggregate(context, `/${aggregateId}/action`, { remove_host: { host } }),

    async enableService({ serviceId }, context) {
      const path = `/os-services/${encodeURIComponent(serviceId)}`
      bodyOf(
        await nova(context, 'PUT', path, { status: 'enabled', forced_down: false }),
        replies.changedService,
      )
    },
  }
}

/** The test project's servers and flavors. */
export function serverOperations(
  test: Session,
  version: string,
): Pick<Cloud, 'servers' | 'server' | 'consoleOutput' | 'flavors' | 'createServer' | 'deleteServer'> {
  const nova = novaAt(test, version)
  const serverPath = (id: string): string => `/servers/${encodeURIComponent(id)}`

  return {
    servers: ({ name }, context) =>
      allPages({ name }, async (query) => {
        const page = bodyOf(await nova(context, 'GET', `/servers/detail${query}`), replies.serverPage)
        return { items: page.servers.map(replies.toServer), next: nextLink(page.servers_links) }
      }),

    async server({ id }, context) {
      const { server } = bodyOf(await nova(context, 'GET', serverPath(id)), replies.serverDetails)
      return { fault: server.fault?.message ?? '' }
    },

    async consoleOutput({ id, lines }, context) {
      const body = { 'os-getConsoleOutput': { length: lines } }
      return bodyOf(await nova(context, 'POST', `${serverPath(id)}/action`, body), replies.consoleOutput)
        .output
    },

    flavors: (_, context) =>
      allPages({}, async (query) => {
        const page = bodyOf(await nova(context, 'GET', `/flavors/detail${query}`), replies.flavorPage)
        return { items: page.flavors, next: nextLink(page.flavors_links) }
      }),

    async createServer({ name, zone, host, flavorId, imageId, networkId, volume }, context) {
      const disk = {
        uuid: imageId,
        boot_index: 0,
        source_type: 'image',
        destination_type: 'volume',
        volume_size: volume.sizeGiB,
        volume_type: volume.type,
        disk_bus: volume.bus,
        delete_on_termination: true,
      }
      const server = {
        name,
        flavorRef: flavorId,
        availability_zone: `${zone}:${host}`,
        networks: [{ uuid: networkId }],
        block_device_mapping_v2: [disk],
      }
      bodyOf(await nova(context, 'POST', '/servers', { server }), replies.createdServer, 202)
    },

    deleteServer: async ({ id }, context) =>
      expectStatus(await nova(context, 'DELETE', serverPath(id)), 204, 404),
  }
}
