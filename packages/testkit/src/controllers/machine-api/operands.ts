// What the operands must be, in every respect that the inputs decide or that the scenario makes drift.
import type { Json } from '@purekube/core'
import type { MachineApiObserved as Observed } from '@purekube/core/machine-api'
import { listAt, objectAt } from '../../embedded/json.js'
import { CIPHERS, INTERRUPTIBLE, NO_HEALTH_CHECKS, OPERAND_GATES } from './inputs.js'
import { OWNED } from './leftovers.js'
import { gateStates, platformOf, minTlsVersion, tlsProfile } from './oracle.js'

/** An object says nothing of the members that it leaves out, and `undefined` demands absence. */
type Pattern = string | number | undefined | RegExp | readonly Pattern[] | { [member: string]: Pattern }

const ANYTHING: Pattern = {}
const constants = (length: number): Pattern[] => Array.from({ length }, () => ANYTHING)
const when = <T>(condition: unknown, ...items: T[]): T[] => (condition ? items : [])

function assertMatches(expected: Pattern, found: Json | undefined, path: string): void {
  const problem = (wanted: unknown): Error =>
    new Error(`${path}: expected ${String(wanted)}, found ${JSON.stringify(found)}`)
  if (Array.isArray(expected)) {
    if (expected.length !== listAt(found).length) throw problem(`${expected.length} items`)
    expected.forEach((one: Pattern, i) => assertMatches(one, listAt(found)[i], `${path}[${i}]`))
  } else if (expected instanceof RegExp) {
    if (!expected.test(String(found))) throw problem(expected)
  } else if (typeof expected === 'object') {
    for (const [key, one] of Object.entries(expected))
      assertMatches(one, objectAt(found)[key], `${path}.${key}`)
  } else if (expected !== (found ?? undefined)) throw problem(expected)
}

/** FNV-1 of the data as Go writes JSON. */
function bundleHash(data: Readonly<Record<string, string>> = {}): string {
  const keys = Object.keys(data).sort()
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  const json = JSON.stringify(keys.length > 0 ? data : null, keys).replace(/[<>&\u2028\u2029]/g, escape)
  const hash = Buffer.alloc(4)
  hash.writeInt32BE(
    Buffer.from(`${json}\n`).reduce((sum, byte) => Math.imul(sum, 16777619) ^ byte, 2166136261),
  )
  return `${hash.toString('base64url')}==`
}

/** Of a named profile, only the number of ciphers is stated. It is `null` for ciphers that no world has. */
function tlsArgs(observed: Observed): Pattern[] | null {
  const { type, custom } = tlsProfile(observed) ?? {}
  const named = Array<string>(type === 'Old' ? 21 : 9).fill('TLS_\\w+')
  const ciphers = type === 'Custom' ? (custom?.ciphers ?? []).flatMap((name) => CIPHERS.get(name)) : named
  if (ciphers.includes(undefined)) return null
  const version = minTlsVersion(observed)
  const suites = new RegExp(`^--tls-cipher-suites=${ciphers.join()}$`)
  return [...when(ciphers.length > 0 && version !== 'VersionTLS13', suites), `--tls-min-version=${version}`]
}

function containersOf(observed: Observed): { controllers: Pattern[]; handler: Pattern } {
  const { images, namespace, enablePprof, releaseVersion } = observed.config
  const platform = platformOf(observed)
  const [operator, provider] = [images.machineAPIOperator, images[`clusterAPIController${platform}`]]
  const gates = gateStates(observed)
  const listed = OPERAND_GATES.filter((name) => gates?.has(name)).map((name) => `${name}=${gates?.get(name)}`)
  const healthChecks = !gates?.get(NO_HEALTH_CHECKS)
  const pprof = enablePprof && platform === 'AWS'
  const tls = tlsArgs(observed)
  const { httpProxy, httpsProxy, noProxy } = observed.inputs.proxy?.status ?? {}
  const proxy = Object.entries({ HTTP_PROXY: httpProxy, HTTPS_PROXY: httpsProxy, NO_PROXY: noProxy })
  const env = proxy.flatMap(([name, value]) => when(value, { name, value }))

  const base = [...constants(4), `--namespace=${namespace}`]
  const gated = [...base, ...when(listed.length > 0, `--feature-gates=${listed.join()}`)]
  const providerArgs = [
    ...gated,
    ...when(pprof, '--enable-pprof', '--pprof-bind-address=127.0.0.1:6061'),
    ...when(['Azure', 'GCP'].includes(platform), '--max-concurrent-reconciles=10'),
    ...(platform === 'BareMetal' ? (tls ?? []) : []),
  ]
  const providerEnv = [...env, { name: 'NODE_NAME' }, { name: 'RELEASE_VERSION', value: releaseVersion }]
  const handlerArgs = [...constants(3), `--namespace=${namespace}`, ANYTHING]

  const container = (name: string, image = '', args: Pattern[], env: Pattern[]): Pattern => {
    const imagePullPolicy = /:latest(@|$)|(^|\/)[^:@/]*$/.test(image) ? 'Always' : 'IfNotPresent'
    return { name, image, imagePullPolicy, args: tls ? args : ANYTHING, env }
  }
  const rbacProxy = (name: string): Pattern =>
    container(
      `kube-rbac-proxy-${name}`,
      images.kubeRBACProxy,
      [...constants(5), ...(tls ?? []), ...constants(2)],
      [],
    )
  return {
    controllers: [
      container('machineset-controller', operator, [...gated, ...(tls ?? [])], env),
      container('machine-controller', provider, providerArgs, providerEnv),
      container('nodelink-controller', operator, base, env),
      ...when(healthChecks, container('machine-healthcheck-controller', operator, base, env)),
      ...['machineset-mtrc', 'machine-mtrc', ...when(healthChecks, 'mhc-mtrc')].map(rbacProxy),
      ...when(pprof, rbacProxy('machine-pprof')),
    ],
    handler: container('termination-handler', provider, handlerArgs, [...env, ...constants(2)]),
  }
}

function workloadsOf(observed: Observed): Pattern[] {
  const { trustedCa } = observed.inputs
  const bundleName = `operator.openshift.io/dep-${observed.config.namespace}.mao-trusted-ca.configmap`
  const bundle = { [bundleName]: trustedCa ? bundleHash(trustedCa.data) : undefined }
  const workload = (
    app: string,
    annotations: object,
    containers: Pattern[],
    tolerations: number,
  ): Pattern => ({
    metadata: { labels: { 'k8s-app': app }, annotations: { [OWNED]: '', ...annotations } },
    spec: {
      selector: { matchLabels: { 'k8s-app': app } },
      revisionHistoryLimit: 10,
      minReadySeconds: undefined,
      template: {
        metadata: { annotations: { ...bundle, restartedAt: undefined } },
        spec: { containers, tolerations: constants(tolerations), hostPID: undefined },
      },
    },
  })
  const { controllers, handler } = containersOf(observed)
  return [
    workload('controller', trustedCa ? bundle : {}, controllers, 4),
    ...when(INTERRUPTIBLE.includes(platformOf(observed)), workload('termination-handler', {}, [handler], 1)),
  ]
}

/** The names of the platform's webhook configurations, and what the names of their webhooks end in. */
export const webhooksOf = (observed: Observed): [name: string, endings: string[]][] => [
  ['machine-api', ['machine.machine.openshift.io', 'machineset.machine.openshift.io']],
  ...when<[string, string[]]>(platformOf(observed) === 'BareMetal', [
    'machine-api-metal3-remediation',
    ['metal3remediation.k8s.io', 'metal3remediationtemplate.k8s.io'],
  ]),
]

/** Throws unless the observed operands are what the observed inputs call for. */
export function assertOperands(observed: Observed): void {
  const clientConfig = { service: { namespace: observed.config.namespace } }
  const configurations = (prefix: string): Pattern =>
    webhooksOf(observed).map(([name, endings]) => ({
      metadata: { name, annotations: { 'service.beta.openshift.io/inject-cabundle': 'true' } },
      webhooks: endings.map((ending) => ({ name: `${prefix}.${ending}`, clientConfig, timeoutSeconds: 10 })),
    }))
  const [deployment, daemonSet = ANYTHING] = workloadsOf(observed)
  const webhooks = { validating: configurations('validation'), mutating: configurations('default') }
  assertMatches({ deployment, daemonSet, ...webhooks }, { ...observed.operands }, 'operands')
}
