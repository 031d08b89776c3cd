/** What is left of a wait that began at `since`. One whose start is unknown counts as over. */
export function secondsLeft(minutes: number, since: string | undefined, now: number): number {
  const left = Date.parse(since ?? '') + minutes * 60_000 - now
  return left > 0 ? Math.ceil(left / 1000) : 0
}
