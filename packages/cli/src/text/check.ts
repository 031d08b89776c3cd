import type { CheckFailure, ModuleSummary, RealServerSummary, SweepSummary } from '@purekube/testkit'
import { counted, indented, type Line } from './paint.js'

const listed = (counts: readonly (readonly [string, number])[]): string =>
  counts
    .map(([name, count]) => `${name} ${count}`)
    .sort()
    .join(', ') || 'none'

const sweepText = ({ stories, complete, points, tried }: SweepSummary): string =>
  stories === 0
    ? 'none, since the check was too short'
    : `${tried} of ${counted(points, 'single fault')} in ${counted(stories, 'story', 'stories')}, of which ${complete} in full`

const realServerText = ({ runs, leftOut, differences }: RealServerSummary): string =>
  `${counted(runs, 'world')} played, ${leftOut} refused, ${counted(differences.length, 'difference')}`

/** What a check that passed has covered. */
export function summaryLines(name: string, summary: ModuleSummary): Line[] {
  const { runs, seed, jobs, reconciles, sweep, realServer, faults = {} } = summary
  const actions = Object.entries(summary.actions)
  const unseen = actions.filter(([, count]) => count === 0).map(([action]) => action)
  const rows: [string, string | undefined][] = [
    ['Work', `${counted(reconciles, 'reconcile')} in ${counted(jobs, 'thread')}`],
    ['Sweep', sweep && sweepText(sweep)],
    ['Faults', listed(Object.entries(faults))],
    ['Actions', listed(actions.filter(([, count]) => count > 0))],
    ['Never came up', unseen.sort().join(', ')],
    ['Real server', realServer && realServerText(realServer)],
  ]
  return [
    { text: `${name} passed ${counted(runs, 'run')} with seed ${seed}.`, style: 'bold' },
    ...indented(
      rows.filter(([, text]) => text).map(([title, text]) => ({ text: `${title}:`.padEnd(15) + text })),
    ),
  ]
}

const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`

/** A report, ending in the command that repeats it in place of the library's option. */
export function findingLines({ message, replay }: CheckFailure, args: readonly string[]): Line[] {
  const report = message.replace(/\n\nTo run just this case,.*\n {2}replay: .*$/, '')
  const [verdict = '', ...rest] = report.split('\n')
  const command = ['purekube', 'check', ...args, '--replay', replay].map(quoted).join(' ')
  const ending = replay === '' ? [] : ['', 'To run just this case:', `  ${command}`]
  return [{ text: verdict, style: 'red' }, ...[...rest, ...ending].map((text) => ({ text }))]
}
