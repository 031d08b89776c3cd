import { expect, test } from '@jest/globals'
import { findCondition, flatten, isControlledBy } from '@purekube/core'
import { arbitraryObjects, check, model, reconcileOnce, workloadNeighbours } from '@purekube/testkit'
import { Deployment, Dns, Service, Site } from './kinds.js'
import { sites } from './operator.js'

const dns = model(Dns, () => new Map<string, string>(), {
  alias: (records, { service, host }) =>
    host === null ? records.delete(service) : records.set(service, host),
})

test('a new Site gets its finalizer first and its status last', () => {
  const site = {
    apiVersion: 'example.com/v1',
    kind: 'Site',
    metadata: { name: 'shop' },
    spec: { host: 'shop.example.com', image: 'nginx' },
  }
  const { actions } = reconcileOnce(sites, 'default/shop', { objects: [site] })
  expect(flatten(actions).map(({ type }) => type)).toEqual([
    'patch',
    'create',
    'create',
    'call',
    'patchStatus',
  ])
})

test('it keeps the laws under crashes and stale caches', async () => {
  await check(sites, {
    seed: 1,
    world: arbitraryObjects(Site).map((found) => ({ objects: found.map(({ status: _, ...site }) => site) })),
    models: [dns],
    neighbours: workloadNeighbours,
    editable: [Site, Deployment, Service],
    invariants: {
      'no record outlives its Site': (cluster) =>
        [...cluster.stateOf(dns).keys()].every((service) =>
          cluster.list(Site).some(({ metadata }) => service.startsWith(`${metadata.name}.`)),
        ),
    },
    atRest: {
      'every Site is ready, with its children and its record': (cluster) => {
        for (const site of cluster.list(Site)) {
          expect(findCondition(site.status?.conditions, 'Ready')?.status).toBe('True')
          expect(cluster.get(Deployment, site.metadata)?.spec.template.spec.containers[0]?.image).toBe(
            site.spec.image,
          )
          expect(isControlledBy(cluster.get(Service, site.metadata)!, site)).toBe(true)
          expect(cluster.stateOf(dns).get(`${site.metadata.name}.default.svc`)).toBe(site.spec.host)
        }
      },
    },
  })
})
