import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { temporaryFolder } from '../testing/temporary-folder'
import { Supervisor } from './supervisor'

const WORKER = `
  import { parentPort } from 'node:worker_threads'
  parentPort.on('message', ({ id, name, payload }) => {
    if (name === 'echo') parentPort.postMessage({ kind: 'reply', id, reply: { ok: true, result: payload } })
    if (name === 'throw') throw new Error('broken')
    if (name === 'exit') process.exit(3)
    if (name === 'hoard') for (const kept = []; ; ) kept.push({ text: 'x' + kept.length })
  })`

it.each([
  ['throw', 'it failed with “broken”'],
  ['exit', 'it ended with code 3'],
  ['hoard', 'it needed more than 32 MB of memory'],
])('answers what was waiting, and starts again, after a worker’s %s', async (fault, reason) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const script = join(temporaryFolder(), 'worker.mjs')
  writeFileSync(script, WORKER)
  const onRestart = vi.fn()
  const supervisor = new Supervisor({ script, memoryMb: 32, onEvent() {}, onRestart })
  onTestFinished(() => supervisor.stop())

  const failure = { ok: false, message: `The engine stopped: ${reason}.` }
  const replies = [supervisor.request('never answered', null), supervisor.request(fault, null)]
  expect(await Promise.all(replies)).toEqual([failure, failure])
  await vi.waitFor(() => expect(onRestart.mock.calls).toEqual([[reason]]), 30_000)
  expect(await supervisor.request('echo', 7)).toEqual({ ok: true, result: 7 })
})
