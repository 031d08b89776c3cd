const container = (name: string): object => ({
  name,
  image: `registry.example.com/shop/${name}:1.4.2`,
  args: ['--listen=:8080', '--log-level=info'],
  env: ['REGION', 'QUEUE', 'FEATURES'].map((variable) => ({ name: variable, value: 'some-value' })),
  ports: [{ name: 'http', containerPort: 8080, protocol: 'TCP' }],
  resources: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '256Mi' } },
  readinessProbe: { httpGet: { path: '/readyz', port: 'http', scheme: 'HTTP' }, periodSeconds: 10 },
  volumeMounts: [{ name: 'config', mountPath: '/etc/shop', readOnly: true }],
  terminationMessagePath: '/dev/termination-log',
  imagePullPolicy: 'IfNotPresent',
})

const UID = '6f1c2a52-0d5e-4a0b-9c53-2f1d7b8e4a10'

/** The creation of a Pod with two containers. */
export const REVIEW = JSON.stringify({
  apiVersion: 'admission.k8s.io/v1',
  kind: 'AdmissionReview',
  request: {
    uid: UID,
    kind: { group: '', version: 'v1', kind: 'Pod' },
    resource: { group: '', version: 'v1', resource: 'pods' },
    namespace: 'shop',
    operation: 'CREATE',
    userInfo: {
      username: 'system:serviceaccount:kube-system:replicaset-controller',
      groups: ['system:authenticated'],
    },
    object: {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: {
        generateName: 'web-5d9c7b6f4-',
        namespace: 'shop',
        labels: { app: 'web', 'pod-template-hash': '5d9c7b6f4' },
        ownerReferences: [
          { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'web-5d9c7b6f4', uid: UID, controller: true },
        ],
      },
      spec: {
        containers: [container('web'), container('proxy')],
        volumes: [{ name: 'config', configMap: { name: 'web', defaultMode: 420 } }],
        restartPolicy: 'Always',
        dnsPolicy: 'ClusterFirst',
        serviceAccountName: 'web',
      },
      status: {},
    },
    oldObject: null,
    dryRun: false,
  },
})
