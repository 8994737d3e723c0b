import type { Finding } from '../../problems/problem'
import { describeValue, setFix } from '../../problems/wording'
import { compilePattern, compileReplacement, PatternError } from '../../regex/python-regex'
import { valueAt } from '../pointer'
import { definitionOf, type Visit } from './walk-schema'

const TEXT_OPERATORS = ['starts_with', 'ends_with', 'matches', 'glob']
const FILTER_DEFAULTS = '/hook_type_defaults/FilteringHook'

/** What a schema cannot say: whether a value suits its operator, and whether patterns compile. */
export function checkOperands(visit: Visit, config: unknown): Finding[] {
  const { pointer, value, schema, definition } = visit
  if (definition === 'Comparison' && schema.type === 'object') return checkComparison(visit)
  if (schema['x-format'] === 'regex' && Array.isArray(value)) {
    return value.flatMap((pattern, index) => checkPattern(pattern, `${pointer}/${index}`))
  }
  const isFilter = pointer === FILTER_DEFAULTS || (definition === 'FilteringHook' && schema.type === 'object')
  return isFilter ? checkReplacement(pointer, config) : []
}

function checkComparison({ pointer, value: comparison }: Visit): Finding[] {
  const operator = valueAt(comparison, '/operator') ?? '=='
  const value = valueAt(comparison, '/value')
  const operators = definitionOf('Comparison')?.properties?.operator?.enum ?? []
  if (operator === 'exists' || typeof operator !== 'string' || !operators.includes(operator)) return []
  if (value === undefined) {
    return [{ code: 'missing_key', severity: 'error', message: `The operator ${operator} needs a "value".`, pointer }]
  }
  const needs = (kind: string, meant?: unknown): Finding[] => [
    {
      code: 'wrong_type',
      severity: 'error',
      message: `The value for ${operator} must be ${kind}, not ${describeValue(value)}.`,
      pointer: `${pointer}/value`,
      fixes: meant === undefined ? [] : [setFix(`${pointer}/value`, meant)],
    },
  ]
  if (operator === 'in' && !Array.isArray(value)) return needs('a list', [value])
  if (TEXT_OPERATORS.includes(operator) && typeof value !== 'string') {
    return needs('text', typeof value === 'number' ? String(value) : undefined)
  }
  return operator === 'matches' ? checkPattern(value, `${pointer}/value`) : []
}

function attempt<T>(compile: () => T): T | PatternError {
  try {
    return compile()
  } catch (error) {
    if (error instanceof PatternError) return error
    throw error
  }
}

function checkPattern(pattern: unknown, pointer: string): Finding[] {
  if (typeof pattern !== 'string') return []
  const result = attempt(() => compilePattern(pattern))
  if (result instanceof RegExp) return []
  const literal = pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  const message = `This is not a valid regular expression: ${result.message}.`
  const fixes = [setFix(pointer, literal, 'Match this text exactly as written')]
  return [{ code: 'invalid_regex', severity: 'error', message, pointer, fixes }]
}

function checkReplacement(owner: string, config: unknown): Finding[] {
  const placeOf = (option: string) =>
    valueAt(config, `${owner}/${option}`) === undefined ? `${FILTER_DEFAULTS}/default_${option}` : `${owner}/${option}`
  const pointer = placeOf('replacement_text')
  const replacement = valueAt(config, pointer)
  const patterns = valueAt(config, placeOf('filter_patterns'))
  if (typeof replacement !== 'string' || !replacement.includes('\\') || !Array.isArray(patterns)) return []
  for (const [index, pattern] of patterns.entries()) {
    const regex = attempt(() => compilePattern(String(pattern), { ignoreCase: true }))
    const result = regex instanceof RegExp && attempt(() => compileReplacement(replacement, regex))
    if (!(result instanceof PatternError)) continue
    const message = `This replacement does not work with pattern ${index + 1}: ${result.message}.`
    const fixes = [setFix(pointer, replacement.replaceAll('\\', '\\\\'), 'Use the backslashes as plain text')]
    return [{ code: 'invalid_replacement', severity: 'error', message, pointer, fixes }]
  }
  return []
}
