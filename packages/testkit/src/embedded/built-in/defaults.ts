import type { JsonObject } from '@purekube/core'
import { member } from '@purekube/core/internal/json'
import { textAt } from '../json.js'
import { DEFAULTS } from './go-types.js'

function pullPolicy({ image }: JsonObject): JsonObject {
  const [name = '', digest] = textAt(image).split('@')
  const tag = /:([^/]+)$/.exec(name)?.[1] ?? (digest || !name ? '' : 'latest')
  return { imagePullPolicy: tag === 'latest' ? 'Always' : 'IfNotPresent' }
}

const rollout = ({ type = 'RollingUpdate' }: JsonObject): JsonObject =>
  type === 'RollingUpdate' ? { type, rollingUpdate: {} } : {}

/** The defaults that depend on other fields. */
const CONDITIONAL: Readonly<Record<string, (given: JsonObject) => JsonObject>> = {
  Container: pullPolicy,
  DaemonSetUpdateStrategy: rollout,
  DeploymentStrategy: rollout,
  EphemeralContainer: pullPolicy,
  PodSpec: ({ serviceAccount }) => ({ serviceAccountName: serviceAccount }),
  StatefulSetUpdateStrategy: (given) => (given.type ? {} : rollout(given)),
  Volume: (given) => (Object.keys(given).every((field) => field === 'name') ? { emptyDir: {} } : {}),
}

/** What the absent fields of a value become, given the name of its type. */
export const defaultsOf = (title: string, given: JsonObject): JsonObject => ({
  ...member(DEFAULTS, title),
  ...member(CONDITIONAL, title)?.(given),
})
