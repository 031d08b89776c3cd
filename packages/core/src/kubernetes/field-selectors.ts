/** One term of a field selector, such as `status.phase!=Failed`. */
export interface FieldRequirement {
  readonly field: string
  readonly equal: boolean
  readonly value: string
}

const TERMS = /(?:\\.?|[^,\\])+/gs
const TERM = /^([\w.-]+)(!=|==?)((?:\\[\\,=]|[^\\=])*)$/

/** Reads a `fieldSelector` parameter. An invalid one gives the reason instead. */
export function parseFieldSelector(text: string): FieldRequirement[] | string {
  const requirements: FieldRequirement[] = []
  for (const term of text.match(TERMS) ?? []) {
    const [, field, operator, value = ''] = TERM.exec(term) ?? []
    if (field === undefined) return `${JSON.stringify(term)} is neither FIELD=VALUE nor FIELD!=VALUE`
    requirements.push({ field, equal: operator !== '!=', value: value.replace(/\\(.)/g, '$1') })
  }
  return requirements
}

/** The field selector of one name. */
export const nameSelector = (name: string): string => `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`
