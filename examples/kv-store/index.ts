// An operator for a replicated key-value store. The command line takes this module.
import { group } from '@purekube/core'
import { backups } from './backups.js'
import { stores } from './stores.js'

export const kv = group('kv', [stores, backups])
