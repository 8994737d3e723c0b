import { expect, test } from 'vitest'
import { nearest } from './nearest'

const NAMES = ['name', 'type', 'hooks', 'pre_hooks', 'output_length', 'EuropePMC', 'SummarizationHook', '>', '>=']

test.each([
  ['nmae', 'name'],
  ['hook', 'hooks'],
  ['preHooks', 'pre_hooks'],
  ['output_lenght', 'output_length'],
  ['europe_pmc', 'EuropePMC'],
  ['SummarisationHook', 'SummarizationHook'],
  ['note', undefined],
  ['<', undefined],
  ['description', undefined],
  ['name', undefined],
  ['', undefined],
])('%j suggests %j', (name, expected) => {
  expect(nearest(name, NAMES)).toBe(expected)
})
