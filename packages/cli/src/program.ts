import { createRequire } from 'node:module'
import { Command, Option } from 'commander'
import { BUILT_IN_NAMES } from './controllers/built-in.js'
import * as flag from './flags.js'
import { requireTestKit } from './test-kit.js'

const { version } = createRequire(import.meta.url)('../package.json') as { version: string }

const CONTROLLER = `${BUILT_IN_NAMES}, or the path of a module that exports controllers`

const EXAMPLES: Readonly<Record<string, readonly string[]>> = {
  init: ['purekube init banners'],
  run: [
    'purekube run endpoint-slices --kubeconfig mgmt.yaml --cluster infra=infra.yaml',
    'purekube run ./dist/operator.js --leader-elect --metrics-bind-address :8080',
  ],
  plan: [
    'purekube plan endpoint-slices -f dump.yaml',
    'kubectl get greetings,configmaps -A -o yaml | purekube plan ./dist/operator.js -f -',
    'purekube plan provider-id --kubeconfig ~/.kube/config -o json',
  ],
  simulate: [
    'purekube simulate endpoint-slices -f manifests/',
    'purekube simulate ./dist/operator.js -f sample.yaml -o yaml > settled.yaml',
    'purekube simulate ./dist/operator.js -f sample.yaml --diagram > run.mmd',
  ],
  check: [
    'purekube check ./dist/operator.js',
    'purekube check ./dist/operator.js -f samples/ --seconds 600',
    'purekube check ./dist/operator.js --law noOrphans --fault longNames=off',
  ],
  replay: ['purekube replay journal.jsonl', 'purekube replay journal.jsonl ./dist/operator.js'],
  manifests: [
    'purekube manifests provider-id --namespace ops --image example.com/purekube:1 | kubectl apply -f -',
  ],
  crds: ['purekube crds --own ./dist/operator.js | kubectl apply -f -'],
  kinds: [
    'purekube kinds -f crds/ > src/kinds.ts',
    'purekube kinds --kubeconfig ~/.kube/config > src/kinds.ts',
  ],
}

const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`

/** The grammar of the command. A verb's code is imported when it is chosen, and tells `finish` whether it succeeded. */
export function program(finish: (succeeded: boolean) => void): Command {
  const root = new Command('purekube')
    .description('Run, preview and test Kubernetes controllers that are pure functions.')
    .version(version)
    .exitOverride()
    .configureOutput({ writeErr: () => undefined })
    .addHelpText(
      'after',
      `\nA controller is one of ${BUILT_IN_NAMES},\nor the path of a module that exports controllers.\n` +
        examples(
          'purekube init banners',
          'purekube plan endpoint-slices -f dump.yaml',
          'purekube run ./dist/operator.js',
        ) +
        '\n\nExit status: 0 success, 1 failure at run time, a finding or a replay that fails, 2 bad usage or input.',
    )

  const verb = <Args extends unknown[]>(
    define: (command: Command) => Command,
    load: () => Promise<(...args: Args) => Promise<boolean>>,
  ): Command =>
    withConfig(define(root))
      .addHelpText('after', ({ command }) => examples(...(EXAMPLES[command.name()] ?? [])))
      .action(async (...args: unknown[]) => finish(await (await load())(...(args as Args))))

  verb(init, async () => (await import('./verbs/init.js')).initVerb)
  verb(run, async () => (await import('./verbs/run.js')).runVerb)
  verb(plan, async () => (await import('./verbs/plan.js')).planVerb)
  verb(simulate, async () => (await import('./verbs/simulate.js')).simulateVerb)
  verb(check, async () => (await import('./verbs/check.js')).checkVerb)
  verb(replay, async () => (await import('./verbs/replay.js')).replayVerb)
  verb(manifests, async () => (await import('./verbs/manifests.js')).manifestsVerb)
  verb(crds, async () => (await import('./verbs/crds.js')).crdsVerb)
  verb(kinds, async () => (await import('./verbs/kinds.js')).kindsVerb)
  return root
}

/** Settings are those of controllers, so a verb without controllers has none. */
const withConfig = (command: Command): Command =>
  command.registeredArguments.some((argument) => argument.name() === 'controller')
    ? command.addOption(flag.config())
    : command

const withTestKit = (command: Command): Command =>
  command.hook('preAction', () => requireTestKit(command.name()))

const onControllers = (root: Command, name: string, description: string): Command =>
  root.command(name).description(description).argument('<controller...>', CONTROLLER)

const init = (root: Command): Command =>
  withTestKit(root.command('init'))
    .description('write a new operator project')
    .argument('<directory>', 'where to write it; no file there is overwritten', flag.nonEmpty)

const run = (root: Command): Command =>
  onControllers(root, 'run', 'run controllers against a cluster')
    .addOption(flag.kubeconfig("default: KUBECONFIG, the Pod's service account, then ~/.kube/config"))
    .addOption(flag.context())
    .addOption(flag.cluster())
    .addOption(flag.namespaces())
    .addOption(flag.shard())
    .option(
      '--concurrency <n>',
      'keys of each controller that run at once (default: 16)',
      flag.positiveInteger,
    )
    .option('--leader-elect', 'act only while holding a Lease')
    .option(
      '--leader-election-id <name>',
      "the Lease's name (default: purekube and the controllers' names)",
      flag.nonEmpty,
    )
    .option(
      '--leader-election-namespace <name>',
      "the Lease's namespace (default: the context's or the Pod's)",
      flag.namespaceName,
    )
    .option('--metrics-bind-address <host:port>', 'serve /metrics (default: off)')
    .option('--health-probe-bind-address <host:port>', 'serve /healthz and /readyz (default: off)')
    .option(
      '--webhook-port <port>',
      'where webhooks are served, or -1 for nowhere (default: 9443)',
      flag.port,
    )
    .option('--webhook-host <host>', 'the address that they listen on (default: all)', flag.nonEmpty)
    .option(
      '--webhook-cert-path <directory>',
      'holds their certificate (default: /tmp/k8s-webhook-server/serving-certs)',
      flag.nonEmpty,
    )
    .option('--webhook-cert-name <file>', 'the certificate in it (default: tls.crt)', flag.nonEmpty)
    .option('--webhook-cert-key <file>', 'the key in it (default: tls.key)', flag.nonEmpty)
    .option('--journal <file>', 'record every reconcile, for replay', flag.nonEmpty)
    .addOption(
      new Option('--log-level <level>', 'the least that is logged')
        .choices(['debug', 'info', 'warn', 'error'])
        .default('info'),
    )

const plan = (root: Command): Command =>
  onControllers(root, 'plan', 'show what a controller would do, and do none of it')
    .addOption(flag.files().conflicts(['kubeconfig', 'context', 'cluster']))
    .addOption(flag.kubeconfig('read a live cluster in place of files'))
    .addOption(flag.context())
    .addOption(flag.cluster())
    .addOption(flag.namespaces())
    .addOption(flag.unserved())
    .addOption(flag.now('the time that the controller sees (default: the present)'))
    .addOption(flag.output('text', 'json'))

const simulate = (root: Command): Command =>
  withTestKit(onControllers(root, 'simulate', 'run controllers on manifests, in memory, until they settle'))
    .addOption(flag.files().makeOptionMandatory())
    .addOption(flag.unserved())
    .addOption(flag.now('the virtual time at the start (default: the present)'))
    .addOption(flag.output('text', 'yaml', 'json'))
    .addOption(
      new Option('--diagram', 'print the timeline as a Mermaid sequence diagram').conflicts('output'),
    )

const check = (root: Command): Command =>
  withTestKit(
    onControllers(root, 'check', 'try controllers in drawn worlds, against crashes, stale caches and edits'),
  )
    .addOption(flag.files())
    .option('--seed <n>', 'makes the draws repeatable (default: another each time)', flag.seed)
    .option('--runs <n>', 'random runs (default: 200, or no limit with --seconds)', flag.positiveInteger)
    .option('--seconds <n>', 'start no further run of a controller after this long', flag.positiveInteger)
    .addOption(
      new Option('--replay <line>', 'run just the case that a report named')
        .argParser(flag.nonEmpty)
        .conflicts(['seed', 'runs', 'seconds']),
    )
    .option('--jobs <n>', 'threads (default: one for each core, or fewer for a short check)', flag.threads)
    .option('--law <name[=off]>', 'switch a law on or off; repeatable', flag.switches)
    .option('--fault <name[=off]>', 'switch a fault on or off; repeatable', flag.switches)
    .option('--real-server', 'afterwards play some worlds on a real API server, started on loopback')
    .option('--only <name>', 'check just the controller or group of this name', flag.once(flag.nonEmpty))
    .option('--diagram', 'print a finding as a Mermaid sequence diagram, and the rest on standard error')

const replay = (root: Command): Command =>
  root
    .command('replay')
    .description("run today's code on a journal, and show where it acts differently")
    .argument('<journal>', 'a file that run --journal wrote')
    .argument('[controller...]', `${CONTROLLER} (default: the built-in ones that the journal names)`)
    .option('--strict', 'exit 1 if any entry is passed over, or there is none')

const manifests = (root: Command): Command =>
  onControllers(root, 'manifests', 'print a ServiceAccount, least-privilege RBAC and a Deployment')
    .requiredOption(
      '-n, --namespace <name>',
      'where the controllers are deployed',
      flag.once(flag.namespaceName),
    )
    .requiredOption('--image <image>', 'an image that has the purekube command', flag.nonEmpty)
    .option('--name <name>', "names the objects (default: from the controllers' names)")
    .option('--leader-election-id <name>', "the Lease's name (default: that of the objects)")
    .option(
      '--watch-namespace <name>',
      'watch only this namespace; repeatable (default: all)',
      flag.repeatable(flag.namespaceName),
    )
    .addOption(flag.shard())
    .option(
      '--env <name=value>',
      'an environment variable, in the clear; repeatable',
      flag.pairs('NAME=VALUE'),
    )
    .option('--env-secret <secret>', 'a Secret of environment variables (default: the name and -env)')
    .option(
      '--mount-secret <secret=directory>',
      'a Secret to mount; repeatable',
      flag.pairs('SECRET=DIRECTORY'),
    )
    .option(
      '--cluster <name=secret>',
      "the Secret with a second cluster's kubeconfig; repeatable",
      flag.pairs('NAME=SECRET'),
    )
    .option('--for-cluster <name>', 'print the RBAC to apply in that second cluster')
    .option('--webhook-secret <secret>', 'a TLS Secret for the webhooks (default: cert-manager makes one)')
    .addOption(flag.webhookCa())

const crds = (root: Command): Command =>
  onControllers(root, 'crds', 'print CustomResourceDefinitions derived from the codecs')
    .option('--own', "leave out the stubs of other projects' kinds")
    .option(
      '-n, --namespace <name>',
      'where the conversion webhook is deployed',
      flag.once(flag.namespaceName),
    )
    .option('--name <name>', "the name that manifests was given (default: from the controllers' names)")
    .addOption(flag.webhookCa())

const kinds = (root: Command): Command =>
  root
    .command('kinds')
    .description('print TypeScript kinds for CustomResourceDefinitions')
    .addOption(flag.files().conflicts(['kubeconfig', 'context']))
    .addOption(flag.kubeconfig("read a live cluster's CRDs in place of files"))
    .addOption(flag.context())
