const WINDOW_MILLISECONDS = 50

/** The first texts of a window are written without delay. */
const WRITTEN_AT_ONCE = 10

/** Joins the texts of a burst, since a system call for each log line can cost more than the reconcile. */
export function batching(write: (text: string) => void): (text: string, canWait: boolean) => void {
  let held = ''
  let count = 0
  function flush(): void {
    if (held === '') return
    process.off('exit', flush)
    write(held)
    held = ''
  }
  function endWindow(): void {
    // A burst that goes on is not written singly again in each window.
    count = held === '' ? 0 : WRITTEN_AT_ONCE
    if (count > 0) setTimeout(endWindow, WINDOW_MILLISECONDS).unref()
    flush()
  }
  return (text, canWait) => {
    if (count++ === 0) setTimeout(endWindow, WINDOW_MILLISECONDS).unref()
    if (canWait && count > WRITTEN_AT_ONCE) {
      // Ahead of the listener that gives standard error its last chance.
      if (held === '') process.prependListener('exit', flush)
      held += text
    } else {
      flush()
      write(text)
    }
  }
}
