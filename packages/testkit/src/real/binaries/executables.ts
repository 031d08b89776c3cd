import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, resolve } from 'node:path'

export type Environment = Readonly<Record<string, string | undefined>>

export const searchPath = (env: Environment): string[] => (env.PATH ?? '').split(delimiter).filter(Boolean)

/** The path of the first executable file of that name in the directories. */
export const findExecutable = (name: string, directories: readonly string[]): string | undefined =>
  directories.map((directory) => resolve(directory, name)).find(isExecutable)

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
