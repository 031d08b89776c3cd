import { BUILT_IN } from './controllers/built-in.js'

const isController = (word: string): boolean => BUILT_IN.has(word) || /\.[cm]?[jt]s$/.test(word)

const isFlag = (word: string): boolean => word.startsWith('-') && word !== '-'

/**
 * Takes two habits from kubectl and the shell: `-o=json`, and several paths after one `-f`, as a glob gives them.
 * A controller ends such a list, so it may stand after the files.
 */
export function inPlainSpelling(args: readonly string[]): string[] {
  const words = args.flatMap((word) => /^(-[a-z])=(.*)$/s.exec(word)?.slice(1) ?? [word])
  let listing = false
  return words.flatMap((word, i) => {
    const isFirstPath = words[i - 1] === '-f' || words[i - 1] === '--filename'
    listing = isFirstPath || (listing && !isFlag(word) && !isController(word))
    return listing && !isFirstPath ? ['-f', word] : [word]
  })
}
