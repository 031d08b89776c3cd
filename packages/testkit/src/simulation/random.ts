/** A number in [0, 1) for each seed and position: a counter through MurmurHash3's finalizer. */
export function randomAt(seed: number, position: number): number {
  const counter = (Math.imul(seed, 0x2545f491) + Math.imul(position + 1, 0x9e3779b9)) | 0
  const once = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b)
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
  return ((twice ^ (twice >>> 16)) >>> 0) / 2 ** 32
}

/** A repeatable stream of numbers in [0, 1). */
export function seededRandom(seed: number): () => number {
  let position = 0
  return () => randomAt(seed, position++)
}
