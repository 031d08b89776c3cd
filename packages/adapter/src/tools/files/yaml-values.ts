import { type Budget, PAST_LIMIT } from '../../runtime/text/limits.js'

const isBlank = (text: string, offset: number): boolean => !(text.charCodeAt(offset) > 0x20)

/**
 * Charges the budget for the keys and values that the punctuation announces, also where it stands in a string.
 * The parser would need many times longer to find out that there are too many.
 */
export function chargeValues(
  text: string,
  budget: Budget,
  refuse: (linesBefore: number, problem: string) => never,
): void {
  let lines = 0
  for (let offset = 0; offset < text.length; offset++) {
    switch (text[offset]) {
      case '\n':
        lines++
        break
      case ',':
      case '[':
      case '{':
        budget.values--
        break
      // The parser takes as long over an item of a block list as over a key with its value.
      case ':':
      case '?':
      case '-':
        if (isBlank(text, offset + 1)) budget.values -= 2
        break
      case '.':
        if (text.startsWith('...', offset)) budget.values--
    }
    if (budget.values < 0) refuse(lines, PAST_LIMIT.values)
  }
}
