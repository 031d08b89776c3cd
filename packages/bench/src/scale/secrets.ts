// Peak memory of a small operator beside other people's large Secrets. The argument is how many there are.
import { startApiServer } from '@purekube/testkit'
import { commandIn, TODAY } from './builds.js'
import { here, Program } from './program.js'
import { until, untilIdle } from './stage.js'
import { row } from './table.js'

const AT_ONCE = 4
const CASES = {
  selector: 'with a selector',
  metadata: 'metadata only',
  whole: 'sent whole, with one key kept',
}

const count = Number(process.argv[2] ?? 500)
const server = await startApiServer()

async function peakMiB(how: string): Promise<number> {
  const command = [commandIn(TODAY), 'run', here('operators/secrets.js'), '--kubeconfig', server.kubeconfig]
  const program = new Program(command, { SECRETS: how })
  await until(() => program.synced)
  await untilIdle(program)
  const usage = await program.usage()
  await program.stop()
  return usage.peakMiB
}

try {
  const alone = await peakMiB('whole')
  const data = { release: Buffer.alloc(1_000_000, 'release').toString('base64') }
  const numbers = Array.from({ length: count }).keys()
  const lane = async (): Promise<void> => {
    for (const i of numbers)
      await server.create({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { namespace: 'default', name: `release-${i}` },
        data,
      })
  }
  await Promise.all(Array.from({ length: AT_ONCE }, lane))
  row('', 'peak MiB', 'to none')
  row('beside none', alone.toFixed(0))
  for (const [how, title] of Object.entries(CASES)) {
    const peak = await peakMiB(how)
    row(`beside ${count} of 1 MB, ${title}`, peak.toFixed(0), (peak / alone).toFixed(2))
  }
} finally {
  await server.stop()
}
