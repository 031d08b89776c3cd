import type { JsonObject, Manifest } from '@purekube/core'

export const containers = (image: string) => [{ name: 'main', image }]

const replicated = (app: string) => ({
  selector: { matchLabels: { app } },
  template: { metadata: { labels: { app, tier: 'back' } }, spec: { containers: containers('app:1') } },
})

export const deployment = (name: string, spec: JsonObject = {}): Manifest => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name, namespace: 'default' },
  spec: { ...replicated(name), ...spec },
})

export const statefulSet = (name: string, spec: JsonObject = {}): Manifest => ({
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  metadata: { name, namespace: 'default' },
  spec: {
    ...replicated(name),
    serviceName: name,
    volumeClaimTemplates: [
      {
        metadata: { name: 'data', labels: { holds: 'data' } },
        spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
      },
    ],
    ...spec,
  },
})

export const job = (name: string, spec: JsonObject = {}): Manifest => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name, namespace: 'default' },
  spec: { template: { spec: { restartPolicy: 'Never', containers: containers('job:1') } }, ...spec },
})
