import type { Commands, Decoded, Queries, System } from '@purekube/core'
import { checkArgument, expects } from '@purekube/core/internal/model'
import type { World } from './world.js'

/** What a model is given beside its state and the input. */
export interface ModelContext {
  /** The virtual time, in milliseconds since the epoch. Whatever takes time in the system can go by it. */
  readonly now: number
}

/** A function for each query and command. It may change the state in place, and throws to fail. */
export type Behaviour<State, Q extends Queries, C extends Commands> = {
  readonly [N in keyof Q]: (
    state: State,
    input: Decoded<Q[N]['input']>,
    context: ModelContext,
  ) => Decoded<Q[N]['answer']>
} & {
  readonly [N in keyof C]: (state: State, input: Decoded<C[N]['input']>, context: ModelContext) => unknown
}

/** A small stateful stand-in for an outside system. Make one with {@link model}. */
export interface Model<State = unknown> {
  /** The system that it stands in for. */
  readonly system: System
  /** A new state. Each simulation makes its own, and it outlives the controller's crashes. */
  initial(world: World, context: ModelContext): State
  /** Carries out one query or command. */
  perform(state: State, name: string, input: unknown, context: ModelContext): unknown
}

/** Models an outside system. The test kit adds the failed requests and the lost replies. */
export function model<State, Q extends Queries, C extends Commands>(
  system: System<Q, C>,
  initial: (world: World, context: ModelContext) => State,
  behaviour: NoInfer<Behaviour<State, Q, C>>,
): Model<State> {
  checkArgument('model', 'the initial state', initial, expects.function)
  checkArgument('model', 'the behaviour', behaviour, expects.object)
  const functions = behaviour as Readonly<
    Record<string, (state: State, input: unknown, context: ModelContext) => unknown>
  >
  return {
    system,
    initial,
    perform(state, name, input, context) {
      if (functions[name] === undefined) throw new Error(`the model of ${system.name} has no ${name}`)
      return functions[name](state, input, context)
    },
  }
}
