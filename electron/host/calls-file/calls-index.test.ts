import { appendFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { encodeText } from '../../../shared/text/decode'
import { CallsIndex, type IndexedCall, type IndexUpdate } from './calls-index'
import { RecordingWriter } from './recording-writer'
import { fixture, readAll, scratchFile } from './testing/files'

async function open(path: string) {
  const rows: IndexedCall[] = []
  const updates: IndexUpdate[] = []
  const index = new CallsIndex(path, (update) => {
    updates.push(update)
    if (update.reset) rows.length = 0
    for (const call of update.calls) rows[call.index] = call
  })
  onTestFinished(() => index.close())
  await index.load()
  return { index, rows, updates, names: () => rows.map(({ record }) => record.call.name) }
}

test.each(readdirSync(fixture('')))(
  '%s gives the calls that the command line reads, and again on demand',
  async (file) => {
    const { records } = await readAll(fixture(file))
    const utf16 = encodeText(readFileSync(fixture(file), 'utf8'), { encoding: 'utf-16le', bom: true })
    for (const path of [fixture(file), scratchFile(utf16)]) {
      const { index, rows } = await open(path)
      expect(rows.map(({ record }) => record)).toEqual(records)
      expect(rows.map((row) => index.read(row.index))).toEqual(records)
    }
  },
)

test('a long file comes in slices, with progress', async () => {
  const line = (n: number) => `{"name": "t${n}", "output": "${'é'.repeat(500)}"}\n`
  const { index, updates } = await open(scratchFile(Array.from({ length: 2000 }, (_, n) => line(n)).join('')))
  expect(updates.length).toBeGreaterThan(2)
  expect(updates.at(-1)?.bytesRead).toBe(updates[0]?.totalBytes)
  expect([index.count, index.read(1999).call]).toEqual([2000, { id: 'call-2000', name: 't1999', arguments: {} }])
})

test('follows a recording: a running call keeps its place when it completes', async () => {
  const path = scratchFile('')
  const { index, rows } = await open(path)
  index.follow(expect.unreachable)
  const writer = new RecordingWriter(path, { onWarning: expect.unreachable })
  const [slow, quick] = [
    { id: '1', name: 'slow', arguments: {} },
    { id: '2', name: 'quick', arguments: {} },
  ]
  const shown = (states: boolean[]) =>
    vi.waitFor(() => expect(rows.map(({ running }) => running)).toEqual(states), 30_000)
  writer.started({ call: slow })
  writer.call({ call: quick, output: 'b' })
  await shown([true, false])
  writer.call({ call: slow, output: 'a' })
  writer.close()
  await shown([false, false])
  expect([index.read(0).output, index.read(1).output]).toEqual(['a', 'b'])
})

test('a line that arrives a byte at a time is torn until it is whole', async () => {
  const path = scratchFile('{"name": "a"}\n')
  const { index, names } = await open(path)
  for (const byte of Buffer.from('{"name": "é", "output": [true, -1.5, "\\u00e9"]')) {
    appendFileSync(path, Uint8Array.of(byte))
    await index.load()
    expect([names(), index.summary.damaged.map(({ line }) => line)]).toEqual([['a'], [2]])
  }
  appendFileSync(path, '}\n')
  await index.load()
  expect([names(), index.summary.damaged]).toEqual([['a', 'é'], []])
})

test('a file that is rewritten or replaced is read again, and one that is deleted stays readable', async () => {
  const path = scratchFile('{"name": "a"}\n')
  const { index, names } = await open(path)
  writeFileSync(path, '{"name": "b"}\n{"name": "c"}\n')
  await index.load()
  expect(names()).toEqual(['b', 'c'])
  renameSync(scratchFile('{"name": "d"}\n'), path)
  await index.load()
  rmSync(path)
  await index.load()
  expect([names(), index.read(0).call.name]).toEqual([['d'], 'd'])
})
