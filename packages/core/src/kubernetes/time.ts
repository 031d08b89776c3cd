/** Milliseconds since the epoch, as Kubernetes writes a time: RFC 3339, UTC, whole seconds. */
export const timestamp = (milliseconds: number): string =>
  `${new Date(milliseconds).toISOString().slice(0, 19)}Z`
