import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { CallRecord } from '../../../../shared/recording/record'
import { temporaryFolder } from '../../testing/temporary-folder'
import { readCalls } from '../read-calls'

export const fixture = (name: string) => join('e2e', 'fixtures', 'calls', name)

/** A path in a folder that lasts as long as the test. */
export function scratchFile(content?: string | Uint8Array): string {
  const path = join(temporaryFolder(), 'calls.jsonl')
  if (content !== undefined) writeFileSync(path, content)
  return path
}

export async function readAll(path: string) {
  const calls = readCalls(path)
  const records: CallRecord[] = []
  for await (const batch of calls) records.push(...batch)
  return { records, summary: calls.summary }
}
