import { lstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { InputError, messageOf } from '@purekube/adapter/internal/text'

export interface NewFile {
  /** Relative to the project. */
  readonly path: string
  readonly content: string | Uint8Array
}

/** Writes all the files, or none if any of them is there already. */
export function writeProject(directory: string, files: readonly NewFile[]): void {
  try {
    // `lstat` also finds a link that points nowhere, through which a write would land elsewhere.
    const taken = files.filter(({ path }) => lstatSync(join(directory, path), { throwIfNoEntry: false }))
    if (taken.length > 0)
      throw new Error(`it already has ${taken.map(({ path }) => path).join(', ')}; nothing was written`)
    for (const { path } of files) mkdirSync(dirname(join(directory, path)), { recursive: true })
    for (const { path, content } of files) writeFileSync(join(directory, path), content, { flag: 'wx' })
  } catch (error) {
    throw new InputError(`cannot start a project in ${directory}: ${messageOf(error)}`, { cause: error })
  }
}
