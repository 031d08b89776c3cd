import { childOf, digest, generated, overlayPodTemplate, shortenName } from '@purekube/core'
import type { StatefulSet } from '@purekube/core/kinds/apps'
import type { Job } from '@purekube/core/kinds/batch'
import type { ConfigMap, EnvVar, PodTemplateSpec, Secret, Service } from '@purekube/core/kinds/core'
import type { PodDisruptionBudget } from '@purekube/core/kinds/policy'
import { Backup, Store } from './kinds.js'

// A StatefulSet's name must leave room for a suffix in the labels of its Pods.
export const nameOf = (store: Store, role = 'kv') => shortenName(`${role}-${store.metadata.name}`, 52)
export const labelsOf = (store: Store) => ({ 'kv.example.com/store': nameOf(store) })
const child = (store: Store, role?: string) =>
  childOf(Store, store, { name: nameOf(store, role), labels: labelsOf(store) })
const password = (store: Store): EnvVar => ({
  name: 'PASSWORD',
  valueFrom: { secretKeyRef: { name: nameOf(store), key: 'password' } },
})

export const secretFor = (store: Store): Secret => ({
  metadata: child(store),
  data: { password: generated({ bytes: 24 }) },
})

export const configFor = (store: Store): ConfigMap => ({ metadata: child(store), data: store.spec.config })

export function servicesFor(store: Store): Service[] {
  const spec = { selector: labelsOf(store), ports: [{ name: 'kv', port: 6379 }] }
  return [
    { metadata: child(store), spec },
    { metadata: child(store, 'peers'), spec: { ...spec, clusterIP: 'None', publishNotReadyAddresses: true } },
  ]
}

export const budgetFor = (store: Store): PodDisruptionBudget => ({
  metadata: child(store),
  spec: { maxUnavailable: store.spec.maxUnavailable, selector: { matchLabels: labelsOf(store) } },
})

function podsFor(store: Store): PodTemplateSpec {
  const { image, resources, config } = store.spec
  const volumeMounts = [
    { name: 'data', mountPath: '/data' },
    { name: 'config', mountPath: '/etc/kv' },
  ]
  return {
    metadata: { labels: labelsOf(store), annotations: { 'kv.example.com/config': digest(config ?? {}) } },
    spec: {
      containers: [{ name: 'kv', image, resources, volumeMounts, env: [password(store)] }],
      volumes: [{ name: 'config', configMap: { name: nameOf(store) } }],
    },
  }
}

export function statefulSetFor(store: Store): StatefulSet {
  const { replicas, storage, storageClass, template } = store.spec
  const claim = { storageClassName: storageClass, resources: { requests: { storage } } }
  return {
    metadata: child(store),
    spec: {
      replicas,
      serviceName: nameOf(store, 'peers'),
      selector: { matchLabels: labelsOf(store) },
      template: overlayPodTemplate(podsFor(store), template),
      volumeClaimTemplates: [
        { metadata: { name: 'data' }, spec: { ...claim, accessModes: ['ReadWriteOnce'] } },
      ],
      // Only the StatefulSet's own controller knows for sure that a claim's Pod will not come back.
      persistentVolumeClaimRetentionPolicy: { whenScaled: 'Delete', whenDeleted: 'Delete' },
    },
  }
}

export function jobFor(backup: Backup, store: Store): Job {
  const args = ['backup', nameOf(store)]
  const container = { name: 'backup', image: store.spec.image, args, env: [password(store)] }
  return {
    metadata: childOf(Backup, backup, { name: shortenName(backup.metadata.name) }),
    spec: { template: { spec: { restartPolicy: 'Never', containers: [container] } } },
  }
}
