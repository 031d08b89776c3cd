import { type Budget, PAST_LIMIT } from '../../runtime/text/limits.js'

/**
 * Estimates the keys and values from the punctuation, even inside strings, and charges the budget for them.
 * That refuses a huge input many times sooner than the parser could.
 */
export function chargeValues(
  text: string,
  budget: Budget,
  refuse: (linesBefore: number, problem: string) => never,
): void {
  const punctuation = /[\n,[{]|[:?-](?![!-\uffff])|\.(?=\.\.)/g
  let lines = 0
  while (punctuation.test(text)) {
    const mark = text.charAt(punctuation.lastIndex - 1)
    if (mark === '\n') lines++
    // The parser takes as long over an item of a block list as over a key with its value.
    else budget.values -= ':?-'.includes(mark) ? 2 : 1
    if (budget.values < 0) refuse(lines, PAST_LIMIT.values)
  }
}
