import type { CallRecord } from '../../recording/record'
import { CallsParser } from '../calls-parser'

export function parseText(text: string) {
  const records: CallRecord[] = []
  const parser = new CallsParser({ call: (record) => records.push(record), started() {} })
  for (const [index, line] of text.split('\n').entries()) parser.line({ text: line, number: index + 1 })
  parser.end()
  return { records, summary: parser.summary }
}

export const parseEntries = (...entries: unknown[]) =>
  parseText(entries.map((entry) => JSON.stringify(entry)).join('\n'))
