import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readlink, rename, rm, symlink } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

const LONGEST_WAIT_MILLISECONDS = 10 * 60_000

/**
 * Makes `target` a link to a directory that `install` has filled. Processes take turns, so that one downloads
 * and the others find its result. The link appears only when the directory is complete.
 */
export async function installOnce(
  target: string,
  isInstalled: () => boolean,
  install: (directory: string) => Promise<void>,
): Promise<void> {
  await mkdir(dirname(target), { recursive: true })
  const lock = `${target}.lock`
  await acquire(lock)
  try {
    if (existsSync(target) && isInstalled()) return
    const staging = await mkdtemp(`${target}-`)
    try {
      await install(join(staging, 'files'))
      await symlink(join(basename(staging), 'files'), join(staging, 'link'))
      await rename(join(staging, 'link'), target)
    } catch (error) {
      await rm(staging, { recursive: true, force: true })
      throw error
    }
  } finally {
    await rm(lock, { force: true })
  }
}

/** The lock is a link to its holder's pid. Should two processes break a stale one, both install, which is safe. */
async function acquire(lock: string): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MILLISECONDS
  for (;;) {
    try {
      return await symlink(String(process.pid), lock)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    }
    const holder = await readlink(lock).catch(() => undefined)
    if (holder && (!isAlive(Number(holder)) || performance.now() > deadline)) await rm(lock, { force: true })
    else await sleep(100)
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}
