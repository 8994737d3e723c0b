import type { ValueObject } from '../value/value'

/** What the calls of one run share. */
export interface Run {
  state: ValueObject
  /** The message of the stop that ended the run. */
  stopped?: string
}

export function newRun(state: ValueObject = {}): Run {
  return { state }
}
