/** After so many urgent items a routine one gets a turn, so that a steady stream of them starves none. */
export const MOST_URGENT_IN_A_ROW = 8

interface Ticket<T> {
  readonly item: T
  readonly urgent: boolean
  readonly since: number
}

/** A queue with a `shift` that takes constant time. */
class Line<T> {
  private front: T[] = []
  private back: T[] = []

  push(value: T): void {
    this.back.push(value)
  }

  shift(): T | undefined {
    if (this.front.length === 0) [this.front, this.back] = [this.back.reverse(), this.front]
    return this.front.pop()
  }
}

/**
 * First in, first out, with urgent items ahead of the rest. An item waits at most once,
 * and is not handed out again between `take` and `done`. It knows no clock and no callbacks.
 */
export class WorkQueue<T> {
  /** How many items are in each line. */
  readonly depth = { urgent: 0, routine: 0 }
  private readonly lines = { urgent: new Line<Ticket<T>>(), routine: new Line<Ticket<T>>() }
  // A ticket in a line counts only while it is also here.
  private readonly tickets = new Map<T, Ticket<T>>()
  private readonly taken = new Set<T>()
  private urgentInARow = 0

  /** Says whether the item was not waiting yet. One that was keeps its time, and gains any urgency. */
  add(item: T, urgent: boolean, now: number): boolean {
    const held = this.tickets.get(item)
    if (held && (held.urgent || !urgent)) return false
    const ticket = { item, urgent, since: held?.since ?? now }
    this.tickets.set(item, ticket)
    if (this.taken.has(item)) return held === undefined
    if (held) this.depth.routine--
    this.enter(ticket)
    return held === undefined
  }

  take(): Ticket<T> | undefined {
    for (;;) {
      const { urgent, routine } = this.lines
      const ticket =
        this.urgentInARow < MOST_URGENT_IN_A_ROW
          ? (urgent.shift() ?? routine.shift())
          : (routine.shift() ?? urgent.shift())
      if (ticket === undefined) return undefined
      if (this.tickets.get(ticket.item) !== ticket) continue
      this.tickets.delete(ticket.item)
      this.taken.add(ticket.item)
      this.urgentInARow = ticket.urgent ? this.urgentInARow + 1 : 0
      this.depth[lineOf(ticket)]--
      return ticket
    }
  }

  done(item: T): void {
    const ticket = this.taken.delete(item) && this.tickets.get(item)
    if (ticket) this.enter(ticket)
  }

  /** Forgets that a taken item has been added again. */
  withdraw(item: T): void {
    if (this.taken.has(item)) this.tickets.delete(item)
  }

  /** Whether the item has been added since it was last taken. */
  isWaiting(item: T): boolean {
    return this.tickets.has(item)
  }

  private enter(ticket: Ticket<T>): void {
    this.lines[lineOf(ticket)].push(ticket)
    this.depth[lineOf(ticket)]++
  }
}

const lineOf = (ticket: Ticket<unknown>): 'urgent' | 'routine' => (ticket.urgent ? 'urgent' : 'routine')
