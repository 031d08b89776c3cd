const UNITS = [
  ['d', 86_400],
  ['h', 3_600],
  ['m', 60],
  ['s', 1],
] as const

/** Such as `0.25s`, `5m 30s` or `2d 3h`: the largest unit, and the next unless it is 0. */
export function formatDuration(seconds: number): string {
  const precise = Number(seconds.toFixed(3))
  if (precise < 60) return `${precise}s`
  const whole = Math.round(seconds)
  const amounts = UNITS.map(([unit, size], i) => ({
    unit,
    count: Math.floor((whole % (UNITS[i - 1]?.[1] ?? Infinity)) / size),
  }))
  const largest = amounts.findIndex(({ count }) => count > 0)
  return amounts
    .slice(largest, largest + 2)
    .flatMap(({ unit, count }) => (count > 0 ? `${count}${unit}` : []))
    .join(' ')
}

/** A moment of a story, counted from its start. */
export const formatMoment = (seconds: number): string =>
  seconds < 60 ? `${seconds.toFixed(1)}s` : formatDuration(seconds)
