import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { parseJson, stringifyJson } from './json'
import { toPlain, toValue } from './plain'

test('what a script returns becomes a value, from any realm', () => {
  const given = runInNewContext(
    '({ big: 2n ** 70n, map: new Map([[1, new Set([NaN])]]), at: new Date(0), bytes: Uint8Array.of(1), f() {}, list: [undefined] })',
  )
  expect(stringifyJson(toValue(given))).toBe(
    '{"big":1180591620717411303424,"map":{"1":[NaN]},"at":"1970-01-01T00:00:00.000Z","bytes":{"$binary":"AQ=="},"list":[null]}',
  )
})

test('a value that contains itself is refused', () => {
  const loop: unknown[] = []
  loop.push(loop)
  expect(() => toValue(loop)).toThrow('contains itself')
})

test('large integers are rounded unless asked for as bigints', () => {
  const value = parseJson('[2.0, 9007199254740993]')
  expect([toPlain(value), toPlain(value, true)]).toEqual([
    [2, 9007199254740992],
    [2, 9007199254740993n],
  ])
})
