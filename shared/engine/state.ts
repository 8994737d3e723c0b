import { valuesEqual } from '../value/equal'
import { cloneObject, setOwn, type ValueObject } from '../value/value'

/** Changes the state in place, since its owner may hold on to the object. */
export function replaceState(state: ValueObject, next: ValueObject): void {
  const entries = Object.entries(cloneObject(next))
  for (const key of Object.keys(state)) delete state[key]
  for (const [key, value] of entries) setOwn(state, key, value)
}

/** Returns a function that gives a copy of the state if it has changed since. */
export function watchState(state: ValueObject): () => ValueObject | undefined {
  const before = cloneObject(state)
  return () => (valuesEqual(before, state) ? undefined : cloneObject(state))
}
