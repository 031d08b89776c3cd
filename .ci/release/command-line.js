// Lists the verbs, flags and choices of an installed purekube command, from its help.
import { sh } from '../packages/project.js'

/** The entries under a heading of the help, each on one line. */
function entriesOf(help, heading) {
  const section = help.split('\n\n').find((text) => text.startsWith(`${heading}:\n`))
  if (section === undefined) throw new Error(`This help has no ${heading}:\n${help}`)
  const [, ...entries] = section.split(/\n {2}(?=\S)/)
  return entries.map((entry) => entry.replace(/\s+/g, ' '))
}

/** `-o, --output <format> … (choices: "text", "json")` gives each spelling, alone and with each choice. */
function usagesOf(option) {
  const [, spellings, value] = /^((?:-[\w-]+(?:, )?)+)( <)?/.exec(option)
  const choices = /choices: ((?:"[^"]+"(?:, )?)+)/.exec(option)?.[1].match(/"[^"]+"/g) ?? []
  return spellings
    .split(', ')
    .flatMap((flag) => [value ? `${flag} VALUE` : flag, ...choices.map((choice) => `${flag} ${choice}`)])
}

export async function commandLineOf(project) {
  const helpOf = (command) => sh(`node_modules/.bin/${command} --help`, project)
  const verbs = entriesOf(await helpOf('purekube'), 'Commands')
    .map((entry) => entry.split(' ')[0])
    .filter((verb) => verb !== 'help')

  const items = []
  for (const command of ['purekube', ...verbs.map((verb) => `purekube ${verb}`)]) {
    const usages = entriesOf(await helpOf(command), 'Options').flatMap(usagesOf)
    items.push(command, ...usages.map((usage) => `${command} ${usage}`))
  }
  return items
}
