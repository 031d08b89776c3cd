// Bugs that keep a deleted object from going.
import { addFinalizer, apply, childOf, controller, fail, field, get, hasFinalizer } from '@purekube/core'
import { isTerminating, list, manages, only, reads, remove, removeFinalizer, struct } from '@purekube/core'
import { writes } from '@purekube/core'
import { ConfigMap, Secret } from '@purekube/core/kinds/core'
import * as t from 'io-ts'
import { FINALIZER, ownKind, worldOf } from './operators.js'
import type { Pattern } from './pattern.js'
import { each, noneTerminating } from './rules.js'

const Database = ownKind('Database', struct({}))
const User = ownKind('User', struct({ spec: struct({ database: field(t.string, { immutable: true }) }) }))
/** Stands for a role inside the database, which goes with it. */
const Role = only(ConfigMap, {})

export const missingParent: Pattern = {
  name: 'clean-up needs a referenced object that was deleted first',
  source: 'https://github.com/movetokube/postgres-operator/issues/118',
  scenario: { world: worldOf(Database, User), editable: [Database, User] },
  rules: {
    atRest: {
      'each User of a Database has its role': each(
        User,
        ({ metadata, spec }, cluster) =>
          !cluster.get(Database, { ...metadata, name: spec.database }) || !!cluster.get(Role, metadata),
      ),
      'a deleted User goes': noneTerminating(User),
    },
  },
  controller: (mended) =>
    controller({
      name: 'missing-parent',
      for: User,
      uses: () => [writes(User, ['patch']), reads(Database), manages(Role)],
      *observe(key) {
        const user = yield* get(User, key)
        if (user === null) return null
        const database = yield* get(Database, { ...key, name: user.spec.database }, { fresh: true })
        return { user, database, role: yield* get(Role, key, { fresh: isTerminating(user) }) }
      },
      reconcile(seen) {
        if (seen === null) return []
        const { user, database, role } = seen
        if (isTerminating(user)) {
          if (database === null && !mended) return [fail('cannot find the database to drop the role from')]
          return [...(role ? [remove(Role, role)] : []), ...removeFinalizer(User, user, FINALIZER)]
        }
        if (database === null) return []
        return [
          ...addFinalizer(User, user, FINALIZER),
          ...apply(Role, role, { metadata: childOf(Database, database, { name: user.metadata.name }) }),
        ]
      },
    }),
}

const Provider = ownKind('Provider', struct({ spec: struct({ secretName: t.string }) }))
const Credentials = only(Secret, {})

export const formerReference: Pattern = {
  name: 'a finalizer stays on a Secret that is no longer referred to',
  source: 'https://github.com/argoproj-labs/gitops-promoter/issues/1766',
  scenario: { world: worldOf(Provider, Credentials) },
  rules: {
    atRest: {
      'a Secret is held just while a Provider uses it': (cluster) =>
        cluster.list(Credentials).every((secret) => {
          const { namespace, name } = secret.metadata
          const isUsed = cluster
            .list(Provider)
            .some(({ metadata, spec }) => metadata.namespace === namespace && spec.secretName === name)
          return hasFinalizer(secret, FINALIZER) === isUsed
        }),
      'a deleted Provider goes': noneTerminating(Provider),
    },
  },
  controller: (mended) =>
    controller({
      name: 'former-reference',
      for: Provider,
      uses: () => [writes(Provider, ['patch']), writes(Credentials, ['patch'])],
      *observe({ namespace, name }) {
        const secrets = yield* list(Credentials, { namespace, fresh: true })
        return { name, secrets, providers: yield* list(Provider, { namespace, fresh: true }) }
      },
      reconcile({ name, secrets, providers }) {
        const provider = providers.find(({ metadata }) => metadata.name === name)
        if (provider === undefined) return []
        const isLeaving = isTerminating(provider)
        if (!isLeaving && !hasFinalizer(provider, FINALIZER))
          return addFinalizer(Provider, provider, FINALIZER)
        const used = providers
          .filter((one) => hasFinalizer(one, FINALIZER) && !isTerminating(one))
          .map(({ spec }) => spec.secretName)
        const holds = secrets.flatMap((secret) => {
          const isOurs = secret.metadata.name === provider.spec.secretName
          if (!used.includes(secret.metadata.name))
            return isOurs || mended ? removeFinalizer(Credentials, secret, FINALIZER) : []
          return isOurs && !isLeaving ? addFinalizer(Credentials, secret, FINALIZER) : []
        })
        return [...holds, ...(isLeaving ? removeFinalizer(Provider, provider, FINALIZER) : [])]
      },
    }),
}
