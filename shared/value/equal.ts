import { isIntegerText } from './number'
import { Binary, ExactNumber, getOwn, isObject, type Value } from './value'

export function isNumeric(value: unknown): value is number | ExactNumber {
  return typeof value === 'number' || value instanceof ExactNumber
}

function magnitude(value: number | ExactNumber): number | bigint {
  if (typeof value === 'number') return value
  return isIntegerText(value.text) ? BigInt(value.text) : Number(value.text)
}

/** -1, 0 or 1, exact for integers of any size. NaN where either is NaN, so that every ordering test fails. */
export function compareNumbers(a: number | ExactNumber, b: number | ExactNumber): number {
  const left = magnitude(a)
  const right = magnitude(b)
  if (left < right) return -1
  if (left > right) return 1
  return left <= right ? 0 : Number.NaN
}

/** Equal as data: `2.0` equals `2`, key order does not count, and a value always equals itself (`NaN` too). */
export function valuesEqual(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true
  if (isNumeric(a)) return isNumeric(b) && (compareNumbers(a, b) === 0 || Object.is(magnitude(a), magnitude(b)))
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => valuesEqual(item, b[index]))
  }
  if (a instanceof Binary) {
    return b instanceof Binary && a.bytes.length === b.bytes.length && a.bytes.every((byte, i) => byte === b.bytes[i])
  }
  if (!isObject(a) || !isObject(b)) return false
  const keys = Object.keys(a)
  return keys.length === Object.keys(b).length && keys.every((key) => valuesEqual(a[key], getOwn(b, key)))
}
