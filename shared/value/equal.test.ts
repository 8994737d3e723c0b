import { expect, test } from 'vitest'
import { compareNumbers, valuesEqual } from './equal'
import { parseJson } from './json'
import { numberFrom } from './number'

test.each([
  ['2.0', '2', true],
  ['9007199254740993', '9007199254740992', false],
  ['NaN', 'NaN', true],
  ['1', 'true', false],
  ['"1"', '1', false],
  ['{"a":1,"b":[2]}', '{"b":[2.0],"a":1}', true],
  ['{"a":null}', '{"b":null}', false],
  ['{"constructor":1}', '{"a":1}', false],
  ['[]', '{}', false],
])('%s equals %s: %s', (a, b, equal) => {
  expect([valuesEqual(parseJson(a), parseJson(b)), valuesEqual(parseJson(b), parseJson(a))]).toEqual([equal, equal])
})

test.each([
  ['9007199254740993', '9007199254740992.0', 1],
  ['-0', '0', 0],
  ['1e-07', '1', -1],
  ['NaN', '1', Number.NaN],
])('%s against %s is %d', (a, b, order) => {
  expect(compareNumbers(numberFrom(a), numberFrom(b))).toBe(order)
})
