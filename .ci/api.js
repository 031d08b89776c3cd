// Compares the public API with the reports in packages/*/api, and demands TSDoc on every export.
// With --update it rewrites the reports.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor'

const update = process.argv.includes('--update')
const scratch = mkdtempSync(join(tmpdir(), 'purekube-api-'))
const error = { logLevel: 'error', addToApiReportFile: false }
const ignore = { logLevel: 'none', addToApiReportFile: false }

function configsOf(name) {
  const folder = resolve('packages', name)
  const { exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  mkdirSync(join(folder, 'api'), { recursive: true })
  return (
    Object.entries(exports)
      // Patterns are the internal entry points, and the generated kinds, which are their own report.
      .filter(([path, target]) => target.types && !path.endsWith('/*'))
      .map(([path, { types }]) =>
        ExtractorConfig.prepare({
          packageJsonFullPath: join(folder, 'package.json'),
          configObject: {
            projectFolder: folder,
            mainEntryPointFilePath: join(folder, types),
            newlineKind: 'lf',
            compiler: {
              overrideTsconfig: {
                compilerOptions: { module: 'nodenext', strict: true, skipLibCheck: true, types: ['node'] },
                files: [join(folder, types)],
              },
            },
            apiReport: {
              enabled: true,
              reportFileName: path === '.' ? name : path.slice(2),
              reportFolder: join(folder, 'api'),
              reportTempFolder: scratch,
            },
            messages: {
              extractorMessageReporting: {
                'ae-undocumented': error,
                // The other entry points share the main one's types.
                'ae-forgotten-export': path === '.' ? error : ignore,
                default: ignore,
              },
              tsdocMessageReporting: { default: ignore },
            },
          },
        }),
      )
  )
}

const configs = ['core', 'adapter', 'openstack', 'testkit'].flatMap(configsOf)
const compilerState = CompilerState.create(configs[0], {
  additionalEntryPoints: configs.map((one) => one.mainEntryPointFilePath),
})
function quiet(message) {
  // It is exported, by `@purekube/core/kinds/core`.
  if (message.text.startsWith('The symbol "PodTemplateSpec" needs')) message.logLevel = 'none'
  message.handled ||= message.logLevel === 'info'
}
const results = configs.map((config) =>
  Extractor.invoke(config, { compilerState, localBuild: update, messageCallback: quiet }),
)
rmSync(scratch, { recursive: true })
if (results.some((result) => !result.succeeded)) {
  console.error(
    'The public API has changed, or lacks TSDoc. If the change is meant, run: npm run api -- --update',
  )
  process.exitCode = 1
}
