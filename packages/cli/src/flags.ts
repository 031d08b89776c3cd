import { InvalidArgumentError, Option } from 'commander'

export interface ConfigFlags {
  readonly config?: string
}

/** The values of a repeatable `--flag NAME=VALUE`. */
export type Pairs = Readonly<Record<string, string>>

export interface ClusterFlags {
  readonly kubeconfig?: string
  readonly context?: string
  readonly cluster?: Pairs
}

type Parser<T> = (text: string) => T

function refuse(problem: string): never {
  throw new InvalidArgumentError(problem)
}

export const repeatable =
  <T>(parse: Parser<T>) =>
  (text: string, earlier: readonly T[] = []): T[] => [...earlier, parse(text)]

/** For a flag whose second use would silently replace the first. */
export const once =
  <T>(parse: Parser<T>) =>
  (text: string, earlier: T | undefined): T =>
    earlier === undefined ? parse(text) : refuse('The option may be given only once.')

// An unset shell variable must not turn into the default, which may be another cluster.
export const nonEmpty: Parser<string> = (text) => text || refuse('It must not be empty.')

export const positiveInteger: Parser<number> = (text) =>
  /^[1-9]\d{0,8}$/.test(text) ? Number(text) : refuse('Expected a whole number from 1 up.')

export const seed: Parser<number> = (text) =>
  /^-?\d{1,10}$/.test(text) && (Number(text) | 0) === Number(text)
    ? Number(text)
    : refuse('Expected a whole number of at most 32 bits.')

const MOST_THREADS = 256

export const threads: Parser<number> = (text) =>
  positiveInteger(text) <= MOST_THREADS ? Number(text) : refuse(`Expected at most ${MOST_THREADS}.`)

/** The values of a repeatable `--flag NAME`, which may end in `=on` or `=off`. */
export type Switches = Readonly<Record<string, boolean>>

export function switches(text: string, earlier: Switches = {}): Switches {
  const [, name, state] = /^([a-zA-Z]+)(?:=(on|off))?$/.exec(text) ?? []
  return name ? { ...earlier, [name]: state !== 'off' } : refuse('Expected NAME, NAME=on or NAME=off.')
}

export const port: Parser<number> = (text) =>
  /^(-1|\d{1,5})$/.test(text) && Number(text) <= 65_535
    ? Number(text)
    : refuse('Expected a port, or -1 for none.')

export const namespaceName: Parser<string> = (text) =>
  /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(text)
    ? text
    : refuse('Expected one namespace: up to 63 lower-case letters, digits and dashes.')

const RFC_3339 = /^(\d{4}-\d\d-\d\d)[T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[-+]\d\d:\d\d)$/i

export const time: Parser<string> = (text) => {
  const date = new Date(text)
  const day = RFC_3339.exec(text)?.[1]
  // Date takes 30 February for a day in March.
  const exists =
    day !== undefined && !Number.isNaN(date.getTime()) && new Date(day).toISOString().startsWith(day)
  return exists ? date.toISOString() : refuse('Expected a time with its zone, such as 2030-01-01T00:00:00Z.')
}

export const pairs =
  (form: string) =>
  (text: string, earlier: Pairs = {}): Pairs => {
    const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? []
    if (!name || !value) refuse(`Expected ${form}.`)
    return Object.hasOwn(earlier, name) ? refuse(`${name} is given twice.`) : { ...earlier, [name]: value }
  }

const single = (flags: string, description: string): Option =>
  new Option(flags, description).argParser(once(nonEmpty))

export const config = (): Option =>
  single('--config <file>', "YAML or JSON: a map from a controller's name to its settings")

export const kubeconfig = (description: string): Option => single('--kubeconfig <file>', description)

export const context = (): Option =>
  single('--context <name>', "the kubeconfig's context (default: its current one)")

export const webhookCa = (): Option =>
  single(
    '--webhook-ca <file>',
    "the authority that signed the webhooks' certificate (default: cert-manager's)",
  )

export const cluster = (): Option =>
  new Option('--cluster <name=kubeconfig>', 'a second cluster, such as infra; repeatable').argParser(
    pairs('NAME=KUBECONFIG'),
  )

export const namespaces = (): Option =>
  new Option('-n, --namespace <name>', 'watch only this namespace; repeatable (default: all)').argParser(
    repeatable(namespaceName),
  )

export const shard = (): Option =>
  single(
    '--shard <selector>',
    'run only the keys whose objects have these labels, under a Lease of their own',
  )

export const unserved = (): Option =>
  new Option('--unserved <kind>', 'an optional kind that the cluster lacks; repeatable').argParser(
    repeatable(nonEmpty),
  )

export const files = (): Option =>
  new Option(
    '-f, --filename <path>',
    'manifests: one or more files, folders, or - for standard input',
  ).argParser(repeatable(nonEmpty))

export const now = (description: string): Option => new Option('--now <time>', description).argParser(time)

export const output = (...formats: string[]): Option =>
  new Option('-o, --output <format>', 'what to print').choices(formats).default(formats[0])
