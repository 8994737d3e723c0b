import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url))

async function connect(args, folder) {
  const client = new Client({ name: 'bench', version: '1' })
  const env = { HOOKSCOPE_DATA_DIR: join(folder, 'data') }
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }))
  await client.listTools()
  return client
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1]

/**
 * The official client reads a small file from the reference filesystem server, in turn directly and through the built
 * proxy, which applies the six guard rails and records. Gives each median in milliseconds.
 */
export async function measureProxy({ calls = 3000, warmUp = 500 } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'hookscope-bench-'))
  const [path, recording] = [join(folder, 'notes.txt'), join(folder, 'calls.jsonl')]
  writeFileSync(path, 'Buy milk, and ask the bank about the key sk-0123456789.\n'.repeat(20))
  const server = [inRepository('node_modules/@modelcontextprotocol/server-filesystem/dist/index.js'), folder]
  const flags = ['--config', inRepository('examples/guardrails.json'), '--record', recording]
  const proxy = [inRepository('out/node/cli.js'), 'proxy', ...flags, '--', process.execPath, ...server]
  const sides = []
  try {
    for (const args of [server, proxy]) sides.push({ client: await connect(args, folder), times: [] })
    for (let round = -warmUp; round < calls; round++) {
      for (const { client, times } of round % 2 === 0 ? sides : sides.toReversed()) {
        const start = performance.now()
        const { isError } = await client.callTool({ name: 'read_text_file', arguments: { path } })
        if (round >= 0) times.push(performance.now() - start)
        if (isError) throw new Error('A call failed, so the times mean nothing.')
      }
    }
    const recorded = readFileSync(recording, 'utf8').match(/^\{"type":"call"/gm).length
    if (recorded !== warmUp + calls) throw new Error(`Only ${recorded} calls were recorded.`)
    const [directMs, proxiedMs] = sides.map(({ times }) => median(times))
    return { calls, directMs, proxiedMs, addedMs: proxiedMs - directMs }
  } finally {
    await Promise.all(sides.map(({ client }) => client.close()))
    rmSync(folder, { recursive: true, force: true })
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await measureProxy())
