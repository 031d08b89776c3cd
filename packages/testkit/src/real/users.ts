import { randomUUID } from 'node:crypto'

export const KUBELET_USER = 'purekube:kubelet'

const SUPERUSERS = ['admin', 'controller', 'garbage-collector', KUBELET_USER]

/** The users of one server, each with a random token. */
export class Users {
  private readonly tokens: ReadonlyMap<string, string>

  constructor(unprivileged: readonly string[]) {
    for (const name of unprivileged) {
      if (SUPERUSERS.includes(name)) throw new Error(`The user "${name}" is built in: choose another name`)
      if (!/^[\w.:@-]+$/.test(name))
        throw new Error(`The user name "${name}" needs letters, digits or _.:@- only`)
    }
    this.tokens = new Map([...SUPERUSERS, ...unprivileged].map((name) => [name, randomUUID()]))
  }

  tokenOf(name: string): string {
    const token = this.tokens.get(name)
    if (!token) throw new Error(`There is no user "${name}": add it to the users option of startApiServer`)
    return token
  }

  tokenFile(): string {
    const groupOf = (name: string): string => (SUPERUSERS.includes(name) ? ',system:masters' : '')
    return [...this.tokens].map(([name, token]) => `${token},${name},${name}${groupOf(name)}\n`).join('')
  }

  kubeconfig(name: string, server: string, certificate: string): object {
    const cluster = { server, 'certificate-authority-data': Buffer.from(certificate).toString('base64') }
    return {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'local', cluster }],
      users: [{ name, user: { token: this.tokenOf(name) } }],
      contexts: [{ name: 'local', context: { cluster: 'local', user: name } }],
      'current-context': 'local',
    }
  }
}
