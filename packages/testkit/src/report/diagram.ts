import { formatMoment } from './duration.js'
import { textOf, type Line } from './line.js'
import { mermaidText } from './mermaid-text.js'

/** Mermaid draws no more than 50,000 characters by default. */
const MOST_CHARACTERS = 49_000

/** Of each sort: other actors, keys and outside systems. Further ones share one column. */
const MOST_COLUMNS = 8

const LONGEST = { name: 80, step: 500 }

const SERVER = 'api'

/** The columns of one sort. Their ids are ours, so that no name can be taken for a keyword. */
class Columns {
  private readonly names: readonly string[]

  constructor(
    private readonly prefix: string,
    names: readonly string[],
  ) {
    this.names = [...new Set(names)]
  }

  idOf(name: string): string {
    return `${this.prefix}${Math.min(this.names.indexOf(name), MOST_COLUMNS) + 1}`
  }

  isShared(name: string): boolean {
    return this.names.indexOf(name) >= MOST_COLUMNS && this.names.length > MOST_COLUMNS + 1
  }

  all(): { id: string; label: string }[] {
    return this.names.slice(0, MOST_COLUMNS + 1).map((name) => ({
      id: this.idOf(name),
      label: this.isShared(name) ? `${this.names.length - MOST_COLUMNS} more` : name,
    }))
  }
}

/** A story as a Mermaid sequence diagram, which ends in its verdict. */
export function diagramOf(lines: readonly Line[], verdict: readonly string[]): string {
  const acting = lines.filter(({ direction }) => direction.type !== 'aside')
  const others = new Columns(
    'other',
    acting.flatMap(({ actor, byKey }) => (byKey ? [] : actor)),
  )
  const keys = new Columns(
    'key',
    acting.flatMap(({ actor, byKey }) => (byKey ? actor : [])),
  )
  const systems = new Columns(
    'system',
    acting.flatMap(({ direction }) => (direction.type === 'toSystem' ? direction.system : [])),
  )
  const columns = [...others.all(), { id: SERVER, label: 'API server' }, ...keys.all(), ...systems.all()]
  const aside = `Note over ${[...new Set([columns[0]?.id, columns.at(-1)?.id])].join()}`

  const steps = lines.map((line, i) => {
    const { actor, direction, seconds, details } = line
    const own = line.byKey ? keys : others
    const id = own.idOf(actor)
    const arrows = {
      aside,
      alone: `Note over ${id}`,
      toServer: `${id}->>${SERVER}`,
      fromServer: `${SERVER}-->>${id}`,
      refused: `${id}-x${SERVER}`,
    }
    const arrow =
      direction.type === 'toSystem' ? `${id}->>${systems.idOf(direction.system)}` : arrows[direction.type]
    const moment = formatMoment(seconds)
    const when = moment === formatMoment(lines[i - 1]?.seconds ?? 0) ? '' : `[${moment}] `
    const who = direction.type !== 'aside' && own.isShared(actor) ? `${actor} ` : ''
    return statement(arrow, [`${when}${who}${textOf(line)}`, ...details])
  })
  const head = [
    'sequenceDiagram',
    ...columns.map(({ id, label }) => `  participant ${id} as ${mermaidText([label], LONGEST.name)}`),
  ].join('\n')
  const tail = statement(aside, verdict)
  return [head, ...abridge(steps, MOST_CHARACTERS - head.length - tail.length, aside), tail].join('\n')
}

const statement = (arrow: string, texts: readonly string[]): string =>
  `  ${arrow}: ${mermaidText(texts, LONGEST.step)}`

/** Too long a story keeps its start and its end. */
function abridge(steps: readonly string[], room: number, aside: string): readonly string[] {
  const first = fitting(steps, room / 2)
  const last = fitting(steps.slice(first.length).reverse(), room / 2).reverse()
  const hidden = steps.length - first.length - last.length
  return hidden === 0 ? steps : [...first, statement(aside, [`${hidden} more steps`]), ...last]
}

function fitting(steps: readonly string[], room: number): string[] {
  let used = 0
  return steps.filter((step) => {
    used += step.length + 1
    return used <= room
  })
}
