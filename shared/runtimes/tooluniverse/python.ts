import { isObject } from '../../value/value'

export function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0
  return isObject(value) ? Object.keys(value).length > 0 : Boolean(value)
}

/** Python's booleans are numbers too. */
export const isPythonNumber = (value: unknown): value is number | boolean =>
  typeof value === 'number' || typeof value === 'boolean'
