import { readdirSync, readFileSync, truncateSync } from 'node:fs'
import { dirname } from 'node:path'
import { describe, expect, test } from 'vitest'
import { MAX_DOCUMENT_BYTES, MAX_LINE_BYTES, MAX_OUTPUT_BYTES } from '../../../shared/limits'
import { encodeText } from '../../../shared/text/decode'
import { Binary, ExactNumber } from '../../../shared/value/value'
import { fixture, readAll, scratchFile } from './testing/files'

const PROTEIN = { gene: 'APP', length: 770, score: new ExactNumber('2.0'), reviewed: true }
const PROTEIN_TEXT = '{"gene": "APP", "length": 770, "score": 2.0, "reviewed": true}'
const MISSING = 'No such file: missing.txt'
const STRUCTURED = [{ output: 'Buy milk.' }, { output: PROTEIN }, { error: MISSING }]
const TEXT = [{ output: 'Buy milk.' }, { output: PROTEIN_TEXT }, { error: MISSING }]
const WITHOUT_ERRORS = [{ output: 'Buy milk.' }, { output: PROTEIN_TEXT }, { output: MISSING }]

test.each([
  ['recording-v1.jsonl', 'recording', STRUCTURED, 0],
  ['plain.jsonl', 'plain', STRUCTURED, 0],
  ['short-form.txt', 'short', [{}, {}, {}], 0],
  ['tooluniverse.json', 'plain', [{}, {}, {}], 0],
  ['anthropic.json', 'anthropic', TEXT, 3],
  ['claude-code.jsonl', 'claude-code', STRUCTURED, 3],
  ['hook-log.jsonl', 'hook-log', STRUCTURED, 0],
  ['openai-chat.json', 'openai-chat', WITHOUT_ERRORS, 3],
  ['openai-responses.json', 'openai-responses', WITHOUT_ERRORS, 3],
  ['mcp.jsonl', 'mcp', TEXT, 0],
  ['mcp-inspector.json', 'mcp', TEXT, 0],
  ['opentelemetry.json', 'opentelemetry', STRUCTURED, 3],
  ['openinference.jsonl', 'openinference', STRUCTURED, 3],
  ['agno.json', 'agno', STRUCTURED, 3],
])('%s is read as %s', async (file, format, outcomes, afterHooks) => {
  const { records, summary } = await readAll(fixture(file))
  const calls = records.filter(({ call }) => call.kind !== 'response')
  expect(summary).toMatchObject({ format: { id: format }, damagedCount: 0, calls: records.length })
  expect(summary.caveats).toEqual(afterHooks ? { after_host_hooks: afterHooks } : {})
  expect(calls.map(({ call }) => [call.name, call.arguments])).toEqual([
    ['read_file', { path: 'notes.txt' }],
    ['get_protein', { accession: 'P05067' }],
    ['read_file', { path: 'missing.txt' }],
  ])
  expect(calls.map(({ output, error }) => ({ output, error }))).toEqual(outcomes)
})

test('the frozen version 1 recording keeps its traces, config, numbers and bytes', async () => {
  const { records, summary } = await readAll(fixture('recording-v1.jsonl'))
  expect(records.map(({ trace }) => trace?.result.content)).toEqual([
    'Buy milk.',
    '{"gene":"APP","lengt [cut]',
    `Error: ${MISSING}`,
  ])
  expect(records[1]?.trace).toMatchObject({
    call: { id: 'c2' },
    tool: { output: PROTEIN, ms: 1 },
    state: { seen: new ExactNumber('12345678901234567890'), icon: new Binary(Uint8Array.of(0, 255)) },
  })
  expect(summary.configs.get('sample')?.text).toContain('cut_long')
  expect(summary.notices).toMatchObject([{ message: 'This recording is sample data.' }])
})

describe.each<[string, (text: string) => string | Uint8Array]>([
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['blank lines and no last line end', (text) => `\n${text.replaceAll('\n', '\n \n').trimEnd()}`],
  ['UTF-16LE', (text) => encodeText(text.replaceAll('\n', '\r\n'), { encoding: 'utf-16le', bom: true })],
  ['UTF-16BE', (text) => encodeText(text, { encoding: 'utf-16be', bom: false })],
])('saved with %s', (_, save) => {
  test.each(readdirSync(fixture('')))('%s gives the same calls', async (file) => {
    const saved = scratchFile(save(readFileSync(fixture(file), 'utf8')))
    expect(await readAll(saved)).toEqual(await readAll(fixture(file)))
  })
})

test('a line that is not UTF-8 is reported, and never guessed at', async () => {
  const { records, summary } = await readAll(
    scratchFile(Buffer.from('{"name":"a"}\n{"name":"é"}\n{"name":"b"}', 'latin1')),
  )
  expect(records.map(({ call }) => call.name)).toEqual(['a', 'b'])
  expect(summary.damaged).toEqual([{ line: 2, message: 'it is not valid UTF-8' }])
})

test('a call that was still running when its process died is kept, with no result', async () => {
  const lines = readFileSync(fixture('recording-v1.jsonl'), 'utf8').split('\n')
  const { records, summary } = await readAll(scratchFile(`${lines.slice(0, 3).join('\n')}\n${lines[3]?.slice(0, 50)}`))
  expect(records).toMatchObject([{ call: { id: 'c1' }, caveats: ['no_result'] }])
  expect(summary.damaged).toMatchObject([{ line: 4 }])
})

test('an output over the limit costs its line only', async () => {
  const path = scratchFile(`{"name":"a","output":"${'x'.repeat(MAX_OUTPUT_BYTES + 1)}"}\n{"name":"b"}\n`)
  const { records, summary } = await readAll(path)
  expect(records.map(({ call }) => call.name)).toEqual(['b'])
  expect(summary.damaged).toEqual([{ line: 1, message: 'its output is over the limit of 64 MB' }])
})

test('a line over the limit is reported without being kept', async () => {
  const path = scratchFile('{"name":"a"}\n{"name":')
  truncateSync(path, MAX_LINE_BYTES + 100)
  const { summary } = await readAll(path)
  expect(summary.damaged).toEqual([{ line: 2, message: 'it is over the limit of 256 MB for a line' }])
})

test('a document over the limit is refused', async () => {
  const path = scratchFile('[\n  {\n')
  truncateSync(path, MAX_DOCUMENT_BYTES + 1)
  await expect(readAll(path)).rejects.toThrow('One JSON document may be up to 256 MB')
})

test('what cannot be read at all is refused with its name and the cause', async () => {
  const missing = scratchFile()
  await expect(readAll(missing)).rejects.toThrow(`${missing}: There is no such file.`)
  await expect(readAll(dirname(missing))).rejects.toThrow('It is a folder')
  await expect(readAll(scratchFile('{"hooks": []}'))).rejects.toThrow(/known formats are: .*Anthropic Messages/)
  const newer = scratchFile('{"type":"header","format":"hookscope-recording","version":2}\n')
  await expect(readAll(newer)).rejects.toThrow('This recording is version 2')
})
