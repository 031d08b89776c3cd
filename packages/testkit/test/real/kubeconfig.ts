import { readFileSync } from 'node:fs'
import { RestClient } from '../../src/real/rest-client.js'

interface Kubeconfig {
  clusters: [{ cluster: { server: string; 'certificate-authority-data': string } }]
  users: [{ user: { token: string } }]
}

export function credentialsOf(path: string) {
  const { clusters, users } = JSON.parse(readFileSync(path, 'utf8')) as Kubeconfig
  const { server, 'certificate-authority-data': data } = clusters[0].cluster
  return { server, ca: Buffer.from(data, 'base64').toString(), token: users[0].user.token }
}

export function clientOf(path: string) {
  const { server, ca, token } = credentialsOf(path)
  return new RestClient(server, ca, token)
}
