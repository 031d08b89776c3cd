import { CommanderError } from 'commander'
import { isRecord } from '@purekube/core/internal/json'
import { messageOf } from '@purekube/adapter/internal/text'
import { complain, watchStreams } from './output.js'
import { program } from './program.js'
import { inPlainSpelling } from './spelling.js'

const BAD_INPUT = 2

/** Runs the command, and gives its exit status. */
export async function main(args: readonly string[]): Promise<number> {
  watchStreams()
  let succeeded = true
  try {
    await program((result) => (succeeded = result)).parseAsync(inPlainSpelling(args), { from: 'user' })
    return succeeded ? 0 : 1
  } catch (error) {
    if (error instanceof CommanderError) return usageStatus(error, args)
    complain(withSettingsHint(messageOf(error), args))
    // A user's module may throw the class of another copy of the library.
    return isRecord(error) && error.name === 'InputError' ? BAD_INPUT : 1
  }
}

function withSettingsHint(message: string, args: readonly string[]): string {
  const isMentioned = [message, ...args].some((text) => text.includes('--config'))
  return message.startsWith('config of') && !isMentioned
    ? `${message}; settings are given with --config FILE`
    : message
}

function usageStatus({ exitCode, code, message }: CommanderError, args: readonly string[]): number {
  if (exitCode === 0) return 0
  if (code !== 'commander.help') complain(message.replace(/^error: /, '').replace('\n(Did', ' (did'))
  else complain(`${args[1] ? `unknown command '${args[1]}'` : 'no command was given'}: see purekube --help`)
  return BAD_INPUT
}
