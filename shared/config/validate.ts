import { type Finding, type Problem, placeFinding } from '../problems/problem'
import { quote } from '../problems/wording'
import type { ConfigDocument } from './document'
import type { SyntaxFault } from './parser'
import { checkOperands } from './validation/operands'
import { type SchemaFault, schemaFaults } from './validation/schema-faults'
import { unknownChoice } from './validation/unknown-choice'
import { unknownKey } from './validation/unknown-key'
import { outOfRange, wrongType } from './validation/wrong-value'

const EXPLAIN: Record<SchemaFault['keyword'], (fault: SchemaFault, document: ConfigDocument) => Finding> = {
  type: wrongType,
  enum: unknownChoice,
  range: outOfRange,
  required: missingKey,
  additionalProperties: unknownKey,
}

/** What stops a config loading under the hookscope runtime (errors) and its unknown keys (warnings), in file order. */
export function validateConfig(document: ConfigDocument): Problem[] {
  return findFaults(document)
    .map((finding) => placeFinding(document, finding))
    .sort((a, b) => a.offset - b.offset)
}

export function findFaults(document: ConfigDocument): Finding[] {
  if (document.value === undefined) return document.syntaxErrors.map(syntaxError)
  const faults = schemaFaults(document.value).map((fault) => EXPLAIN[fault.keyword](fault, document))
  return [...faults, ...checkOperands(document.value)]
}

function syntaxError({ message, offset, length, repair }: SyntaxFault): Finding {
  const finding: Finding = { code: 'syntax_error', severity: 'error', message, pointer: '', at: { offset, length } }
  if (!repair) return finding
  return { ...finding, fixes: [{ title: repair.title, edits: [{ op: 'text', offset, length, text: repair.text }] }] }
}

function missingKey({ pointer, key = '', schema }: SchemaFault): Finding {
  const choices = schema.properties?.[key]?.enum
  const message = `${quote(key)} is missing.${choices ? ` Here it can be ${choices.join(', ')}.` : ''}`
  return { code: 'missing_key', severity: 'error', message, pointer }
}
