import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import type { CallRecord } from '../../../../shared/recording/record'
import { readCalls } from '../read-calls'

export const fixture = (name: string) => join('e2e', 'fixtures', 'calls', name)

/** A path in a folder that lasts as long as the test. */
export function scratchFile(content?: string | Uint8Array): string {
  const folder = mkdtempSync(join(tmpdir(), 'hookscope-calls-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const path = join(folder, 'calls.jsonl')
  if (content !== undefined) writeFileSync(path, content)
  return path
}

export async function readAll(path: string) {
  const calls = readCalls(path)
  const records: CallRecord[] = []
  for await (const batch of calls) records.push(...batch)
  return { records, summary: calls.summary }
}
