import type { Finding } from '../../problems/problem'
import { describeValue, listOf, quote, removeFix, setFix } from '../../problems/wording'
import { isObject } from '../../value/value'
import type { ConfigDocument } from '../document'
import type { Fix } from '../edits'
import { detectStyle, indentAt, reindent } from '../layout'
import { indexOfKey, lastKey, parentPointer } from '../pointer'
import { hasType, type SchemaFault } from './walk-schema'

const TYPE_NAMES: Record<string, string> = {
  object: 'an object',
  array: 'a list',
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
}

const TRUTH_WORDS = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
])

function subject(pointer: string): string {
  if (pointer === '') return 'A config'
  const key = lastKey(pointer)
  return indexOfKey(key) === undefined ? quote(key) : `Each item of ${quote(lastKey(parentPointer(pointer)))}`
}

export function wrongType(fault: SchemaFault, document: ConfigDocument): Finding {
  const { pointer, value, schema, definition } = fault
  if (Array.isArray(value) && definition === 'HookGroup' && schema.type === 'object') {
    const message = `The group ${subject(pointer)} is a bare list. A group is an object: {"hooks": […]}.`
    return { code: 'bare_list_group', severity: 'error', message, pointer, fixes: [wrapInHooks(pointer, document)] }
  }
  const expected = listOf(
    [schema.type ?? []].flat().map((type) => TYPE_NAMES[type] ?? type),
    'or',
  )
  const message = `${subject(pointer)} must be ${expected}, not ${describeValue(value)}.`
  return { code: 'wrong_type', severity: 'error', message, pointer, fixes: typeFixes(fault, document) }
}

export function outOfRange({ pointer, value, schema }: SchemaFault): Finding {
  const limits = [
    schema.minimum !== undefined && `at least ${schema.minimum}`,
    schema.exclusiveMinimum !== undefined && `more than ${schema.exclusiveMinimum}`,
    schema.maximum !== undefined && `at most ${schema.maximum}`,
  ].filter((limit) => limit !== false)
  const message = `${subject(pointer)} must be ${listOf(limits)}, not ${value}.`
  const fixes = [removeFix(pointer, 'Remove it and use the default')]
  return { code: 'invalid_value', severity: 'error', message, pointer, fixes }
}

function typeFixes(fault: SchemaFault, document: ConfigDocument): Fix[] {
  const { pointer, value } = fault
  if (pointer === '') return Array.isArray(value) ? [wrapInHooks(pointer, document)] : []
  if (value === null) return [removeFix(pointer, 'Remove it')]
  const meant = meantValue(fault)
  return meant === undefined ? [] : [setFix(pointer, meant)]
}

function meantValue({ value, schema, definition }: SchemaFault): unknown {
  const digits = typeof value === 'string' && /^\s*-?\d+([,_]\d{3})*(\.\d+)?\s*$/.test(value)
  const number = digits ? Number(value.replace(/[,_]/g, '')) : value
  if (schema.type === 'boolean')
    return typeof value === 'object' ? undefined : TRUTH_WORDS.get(`${value}`.toLowerCase())
  if (schema.type === 'array') return hasType(value, { type: schema.items?.type ?? 'object' }) ? [value] : undefined
  if (schema.type === 'string') return typeof value === 'number' && !schema.enum ? String(value) : undefined
  if (hasType(number, schema)) return number
  if (isObject(value) || ![schema.type].flat().includes('object')) return undefined
  if (definition === 'LengthCondition')
    return typeof number === 'number' ? { operator: '>', threshold: number } : undefined
  const takesComparison = definition === 'Comparison' || (definition === 'Conditions' && Array.isArray(schema.type))
  return takesComparison ? { operator: Array.isArray(value) ? 'in' : '==', value } : undefined
}

/** Works on the text, so that the list keeps its comments and its place among the keys. */
function wrapInHooks(pointer: string, { text, root, locate }: ConfigDocument): Fix {
  const { offset, length } = locate(pointer)
  const list = text.slice(offset, offset + length)
  let wrapped = `{ "hooks": ${list} }`
  if (root && list.includes('\n')) {
    const { eol, indent } = detectStyle(text, root)
    const outer = indentAt(text, offset)
    wrapped = `{${eol}${outer}${indent}"hooks": ${reindent(list, outer, outer + indent)}${eol}${outer}}`
  }
  return { title: 'Put the list under "hooks"', edits: [{ op: 'text', offset, length, text: wrapped }] }
}
