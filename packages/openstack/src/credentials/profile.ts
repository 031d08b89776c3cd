/** The environment variables that may hold credentials. */
export type Environment = Readonly<Record<string, string | undefined>>

/** One cloud's options, wherever they came from, under their names in clouds.yaml. Empty counts as absent. */
export interface Profile {
  /** Names the origin in messages. */
  readonly source: string
  get(option: string): string | undefined
  /** What the user calls an option. */
  spell(option: string): string
}

const variableOf = (option: string): string => `OS_${option.toUpperCase()}`

export const environmentProfile = (env: Environment): Profile => ({
  source: 'OpenStack credentials (OS_CLOUD is not set)',
  get: (option) => env[variableOf(option)] || undefined,
  spell: variableOf,
})
