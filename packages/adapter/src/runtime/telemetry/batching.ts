const WINDOW_MILLISECONDS = 50

/** So many texts in one window are written at once. Only the rest of a burst waits. */
const WRITTEN_AT_ONCE = 10

/** Joins the texts of a burst, since a system call for each log line costs more than the work that it tells of. */
export function batching(write: (text: string) => void): (text: string, canWait: boolean) => void {
  let [held, count] = ['', 0]
  function flush(): void {
    if (held === '') return
    process.off('exit', flush)
    write(held)
    held = ''
  }
  return (text, canWait) => {
    if (count++ === 0) setTimeout(() => ((count = 0), flush()), WINDOW_MILLISECONDS).unref()
    if (!canWait || count <= WRITTEN_AT_ONCE) return (flush(), write(text))
    if (held === '') process.on('exit', flush)
    held += text
  }
}
