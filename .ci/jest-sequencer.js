// Without timings from an earlier run, jest starts the largest files first. The longest simulations are in small files,
// and one that starts last leaves the other worker idle until it ends.
import Sequencer from '@jest/test-sequencer'

const isLong = ({ path }) => /\/(bench\/test|examples)\/|(check|laws)\.test\.ts$/.test(path)

export default class extends Sequencer {
  async sort(tests) {
    const sorted = await super.sort(tests)
    return [...sorted.filter(isLong), ...sorted.filter((test) => !isLong(test))]
  }
}
