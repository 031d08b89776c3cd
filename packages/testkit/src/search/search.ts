import type { Warnings } from '@purekube/adapter/internal/config'
import { checkOptions } from '@purekube/core/internal/model'
import { lawsOf } from '../laws/laws.js'
import { failureOf, type CheckFailure } from '../report/failure.js'
import { Timeline } from '../report/timeline.js'
import { WORLD } from '../scenario/options.js'
import { unmodelledWrites } from '../scenario/unmodelled.js'
import { Trial, type TrialOptions } from '../trial.js'
import { Dice } from './dice.js'
import { Judge, type Verdict } from './judge.js'
import { randomName, replayed, replayLine, storyName } from './replay.js'
import { caseOf, shrink } from './shrink.js'
import { drawStory } from './stories.js'
import type { Drawn, Subject } from './subject.js'
import { Tally } from './summary.js'
import { drawCase } from './swarm.js'
import { countedAs, pointsOf, strike } from './sweep.js'

/** Simple bugs fall to the first random runs, so the sweep comes after these. */
const BEFORE_THE_SWEEP = 20

/** How many runs the sweep gets, beside those that are drawn at random. */
const SWEEP = { share: 0.4, most: 1000 }

/** A story is not begun unless this many of its points can be tried. */
const SHORTEST_SWEEP = 10

/** Running each reconcile twice is dear, and impurity shows soon. Later, one run in so many does it. */
const PURITY = { always: 10, thenEvery: 10 }

export interface Effort {
  readonly seed: number
  /** `Infinity` goes on until `isOver`. */
  readonly runs: number
  readonly shrinks: boolean
  /** Of so many searches that share the work, which this is. */
  readonly part: { readonly index: number; readonly of: number }
  /** Asked before each run, with what has been done so far. */
  isOver(tally: Tally): boolean
}

/** Tries cases until one fails, and then rejects with its report. */
export class Search {
  readonly tally = new Tally()
  /** The `sometimes` rules that have not come true. */
  readonly awaited: Set<string>
  private readonly judge: Judge
  private tried = 0
  private swept = 0

  constructor(
    private readonly subject: Subject,
    private readonly effort: Effort,
    private readonly warnings: Warnings,
  ) {
    this.awaited = new Set(
      lawsOf(subject.scenario).invariants ? Object.keys(subject.scenario.sometimes ?? {}) : [],
    )
    this.judge = new Judge(subject)
  }

  async run(): Promise<void> {
    const { seed, runs, part } = this.effort
    for (let number = part.index; number < runs && !this.isOver(); number += part.of) {
      await this.attempt(randomName(number), drawCase(this.subject, seed, number))
      // They take turns, so that a time budget goes to both.
      if (++this.tally.runs >= BEFORE_THE_SWEEP + this.swept) await this.sweep()
    }
    while (await this.sweep());
  }

  async replay(line: string): Promise<void> {
    const { verdict } = await this.verdictOn(replayed(this.subject, line))
    this.tally.runs++
    if (verdict) throw await this.report(verdict, line)
  }

  private isOver(): boolean {
    return this.tried > 0 && this.effort.isOver(this.tally)
  }

  /** Sweeps the next story, and says whether there was room for one. */
  private async sweep(): Promise<boolean> {
    const { seed, runs, part } = this.effort
    const { sweep } = this.tally
    const left = (): number => Math.min(runs * SWEEP.share, SWEEP.most) / part.of - this.swept
    if (left() < SHORTEST_SWEEP || this.isOver()) return false
    const number = part.index + part.of * sweep.stories++
    const story = drawStory(this.subject, seed, number)
    this.swept++
    const trial = (await this.attempt(storyName(number), story)) as Trial
    // In a drawn order, so that a sweep that is cut short is spread over the whole story.
    const points = new Dice(seed, number).shuffled(pointsOf(this.subject, trial))
    const goal = sweep.tried + points.length
    sweep.points += points.length
    for (const point of points) {
      if (left() <= 0 || this.isOver()) break
      this.swept++
      const after = { controls: trial.controls, episodes: point.episode }
      const struck = await this.attempt(storyName(number, point), strike(story, point), after)
      if (struck?.injector.struck.includes(countedAs(point))) sweep.tried++
    }
    if (sweep.tried === goal) sweep.complete++
    return true
  }

  private async attempt(
    name: string,
    drawn: Drawn,
    after?: TrialOptions['after'],
  ): Promise<Trial | undefined> {
    const { subject, judge, effort } = this
    const { trial, verdict } = await this.verdictOn(drawn, after)
    if (verdict === undefined) return trial
    const { law } = verdict.violation
    let smallest = verdict
    const fails = async (candidate: Drawn): Promise<boolean> => {
      const found = await judge
        .verdictOn(caseOf(candidate), { trustsPurity: law !== 'pure', trustsRecovery: law !== 'recovers' })
        .catch(() => undefined)
      if (found?.violation.law !== law) return false
      smallest = found
      return true
    }
    const { path } = effort.shrinks ? await shrink(subject, drawn, fails) : { path: [] }
    throw await this.report(smallest, replayLine(effort.seed, name, path))
  }

  private async verdictOn(
    drawn: Drawn,
    after?: TrialOptions['after'],
  ): Promise<{ trial?: Trial; verdict?: Verdict }> {
    const { warnings, tally, awaited } = this
    const given = caseOf(drawn)
    warnings.add(checkOptions('a world', drawn.origin.value, WORLD))
    const trustsPurity = ++this.tried > PURITY.always && this.tried % PURITY.thenEvery !== 0
    // A sweep shares its control runs, and a random run would need its own.
    const trustsRecovery = after === undefined && this.tried % 3 !== 1
    let trial: Trial | undefined
    const warn = (message: string): void => warnings.add([message])
    const verdict = await this.judge.verdictOn(
      given,
      { warn, awaited, trustsPurity, trustsRecovery, after },
      (first) => {
        trial = first
        warnings.addLoops(first.simulation.loops)
        warnings.add(unmodelledWrites(first.simulation.loops))
        if (!given.twist)
          first.simulation.observers.push((event) => event.type === 'report' && warnings.hear(event.report))
        tally.watch(first)
      },
    )
    if (trial) tally.countFaults(trial, given)
    return { trial, verdict }
  }

  /** A timeline costs time, so only the final case gets one. */
  private async report({ violation, shown, options }: Verdict, replay: string): Promise<CheckFailure> {
    const { controller, scenario } = this.subject
    const trial = new Trial(controller, scenario, shown, options)
    const { lines } = new Timeline(trial.simulation, true)
    const { loops, outside } = trial.simulation
    const final = (await trial.run()) ?? violation
    return failureOf({
      ...final,
      controller: controller.name,
      runs: this.tried,
      replay,
      world: outside.world,
      lines,
      changes: Object.keys(scenario.changes ?? {}),
      loops,
    })
  }
}
