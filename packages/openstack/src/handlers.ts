import { handle, type Handler } from '@purekube/adapter'
import { readFromProcess, resolveConfig, vetOptions } from '@purekube/adapter/internal/config'
import { advise, expects, type Signature, vital } from '@purekube/core/internal/model'
import { onboarding, openStack, type OnboardingConfig } from '@purekube/core/onboarding'
import { Session } from './client/session.js'
import { withConstantErrors } from './client/errors.js'
import { usualFolders } from './credentials/clouds-file.js'
import { loadCredentials } from './credentials/credentials.js'
import { imageOperations } from './services/glance.js'
import { instanceHaHandler } from './services/instance-ha.js'
import { networkOperations } from './services/neutron.js'
import { hostOperations, serverOperations } from './services/nova.js'

/** Where {@link onboardingHandlers} finds its credentials. */
export interface OnboardingHandlerOptions {
  /** Has `OS_CLOUD`, or else the other `OS_*` variables. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>
  /** Searched for clouds.yaml and secure.yaml. Default: `.`, `~/.config/openstack` and `/etc/openstack`. */
  readonly folders?: readonly string[]
}

const OPTIONS: Signature<keyof OnboardingHandlerOptions> = {
  known: { env: vital(expects.object), folders: vital(expects.strings) },
  // The login would go to the cloud that the process's own variables name.
  refused: advise(['cloud', 'region', 'file', 'OS_CLOUD', 'OS_AUTH_URL'], 'give OS_* variables in "env"'),
}

/**
 * The handlers that the onboarding controller needs, for the `handlers` of `run`.
 * This reads the credentials and sends no request: a token is fetched when a host first needs one.
 *
 * @param settings - What a config file has under `onboarding`. Default: none.
 * @throws An `InputError` that names a bad setting, or what the credentials lack.
 */
export async function onboardingHandlers(
  settings?: unknown,
  options: OnboardingHandlerOptions = {},
): Promise<Handler[]> {
  vetOptions('onboardingHandlers', options, OPTIONS)
  const { env = process.env, folders = usualFolders(env) } = options
  const config = resolveConfig(onboarding, settings, readFromProcess) as OnboardingConfig
  const credentials = await loadCredentials(env, folders)
  const transport = { timeoutSeconds: config.requestTimeoutSeconds, tls: credentials.tls }

  const admin = new Session(credentials, credentials.scope, transport)
  const project = { name: config.testProjectName, domain: { name: config.testDomainName } }
  // An application credential cannot change its scope.
  const test = credentials.scope ? new Session(credentials, { project }, transport) : admin

  const cloud = handle(openStack, {
    ...hostOperations(admin, config.computeMicroversion),
    ...serverOperations(test, config.computeMicroversion),
    ...imageOperations(test),
    ...networkOperations(test),
  })
  return [cloud, instanceHaHandler(config.requestTimeoutSeconds)].map(withConstantErrors)
}
