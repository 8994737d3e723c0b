import type { z } from 'zod'

export interface Channel<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  payload: Schema
  /** Carries the type of the answer, and is never set. */
  result?: Result
}

/**
 * Declares a request: `channel(z.object({ key: z.string() })).returns<Row[]>()`.
 * Payloads and answers are structured clones, so a `Value` travels as `encodeValue` text.
 */
export function channel<Schema extends z.ZodType>(payload: Schema) {
  return { returns: <Result = void>(): Channel<Schema, Result> => ({ payload }) }
}

export type ResultOf<C> = C extends Channel<z.ZodType, infer Result> ? Result : never

export type Handlers<Channels extends Record<string, Channel>> = {
  [Name in keyof Channels]: (
    payload: z.output<Channels[Name]['payload']>,
  ) => ResultOf<Channels[Name]> | Promise<ResultOf<Channels[Name]>>
}

export type Requester<Channels extends Record<string, Channel>> = <Name extends keyof Channels & string>(
  name: Name,
  ...payload: undefined extends z.input<Channels[Name]['payload']>
    ? [z.input<Channels[Name]['payload']>?]
    : [z.input<Channels[Name]['payload']>]
) => Promise<ResultOf<Channels[Name]>>
