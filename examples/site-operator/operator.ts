// An operator as a third party writes it. A Site owns a Deployment and a Service, and has a record in DNS.
import { addFinalizer, call, controller, controllerReference, ensure, ensureStatus } from '@purekube/core'
import { findCondition, get, hasFinalizer, independently, isTerminating, now } from '@purekube/core'
import { removeFinalizer, setCondition, manages, talksTo, writes } from '@purekube/core'
import type { Key, ObservedOf, Plan } from '@purekube/core'
import { Deployment, Dns, Service, Site } from './kinds.js'

const FINALIZER = 'example.com/dns'

function* observe(key: Key) {
  return {
    site: yield* get(Site, key),
    deployment: yield* get(Deployment, key),
    service: yield* get(Service, key),
    time: yield* now(),
  }
}

export function reconcile({ site, deployment, service, time }: ObservedOf<typeof observe>): Plan {
  if (site === null) return []
  const { name, namespace, generation } = site.metadata
  const { host, image, replicas } = site.spec
  const alias = (host: string | null): Plan => [
    call(Dns, 'alias', { service: `${name}.${namespace}.svc`, host }),
  ]
  if (isTerminating(site)) {
    return hasFinalizer(site, FINALIZER) ? [...alias(null), ...removeFinalizer(Site, site, FINALIZER)] : []
  }

  const labels = { 'example.com/site': name }
  const metadata = { name, namespace, ownerReferences: [controllerReference(Site, site)] }
  const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image }] } }
  const available = (deployment?.status?.availableReplicas ?? 0) >= replicas
  const ready = {
    type: 'Ready',
    status: available ? 'True' : 'False',
    reason: available ? 'Available' : 'Starting',
    observedGeneration: generation,
  } as const
  // The status is written last, so it names a generation only once DNS has that generation's host.
  const published = findCondition(site.status?.conditions, 'Ready')?.observedGeneration === generation
  return [
    ...addFinalizer(Site, site, FINALIZER),
    ...independently([
      ensure(Deployment, deployment, {
        metadata,
        spec: { replicas, selector: { matchLabels: labels }, template },
      }),
      ensure(Service, service, { metadata, spec: { selector: labels, ports: [{ port: 80 }] } }),
      published ? [] : alias(host),
    ]),
    ...ensureStatus(Site, site, { conditions: setCondition(site.status?.conditions, ready, time) }),
  ]
}

export const sites = controller({
  name: 'sites',
  for: Site,
  uses: () => [
    writes(Site, ['patch', 'patchStatus']),
    // OpenShift lets only those who may delete an object put its owner back.
    manages(Deployment),
    manages(Service),
    talksTo(Dns),
  ],
  observe,
  reconcile,
})
