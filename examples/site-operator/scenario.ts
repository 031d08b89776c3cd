// The worlds and rules of the operator's test. `purekube check` takes this module.
import assert from 'node:assert/strict'
import { findCondition, isControlledBy } from '@purekube/core'
import { arbitraryObjects, model, workloadNeighbours, type Scenario } from '@purekube/testkit'
import { Deployment, Dns, Service, Site } from './kinds.js'

export { sites } from './operator.js'

const dns = model(Dns, () => new Map<string, string>(), {
  alias: (records, { service, host }) =>
    host === null ? records.delete(service) : records.set(service, host),
})

export const scenario: Scenario = {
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
        const deployment = cluster.get(Deployment, site.metadata)
        const service = cluster.get(Service, site.metadata)
        assert.equal(findCondition(site.status?.conditions, 'Ready')?.status, 'True')
        assert.equal(deployment?.spec.template.spec.containers[0]?.image, site.spec.image)
        assert.ok(service && isControlledBy(service, site), 'the Site does not control a Service')
        assert.equal(cluster.stateOf(dns).get(`${site.metadata.name}.default.svc`), site.spec.host)
      }
    },
  },
}
