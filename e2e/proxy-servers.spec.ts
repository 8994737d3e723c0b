import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js'
import { shippedFile } from '../electron/host/paths'
import { EVERYTHING_SERVER, filesystemServer, fixtureServer, proxyCommand, test, textOfCall } from './support/mcp'
import { expect } from './support/test'

const GUARD_RAILS = shippedFile('examples', 'guardrails.json')
const KEY = 'sk-live0123456789'
const filter = (pattern: string) => ({
  hooks: [{ name: 'hide', type: 'FilteringHook', hook_config: { filter_patterns: [pattern] } }],
})

test.describe('the filesystem server', () => {
  test('a read of .env is blocked, alone or among other files', async ({ folder, connect }) => {
    const [secret, notes] = [folder.write('files/.env', 'TOKEN=1'), folder.write('files/notes.txt', 'Buy milk.')]
    const agent = await connect(proxyCommand('--config', GUARD_RAILS, '--', ...filesystemServer(folder.path('files'))))
    const blocked = { content: [{ type: 'text', text: 'Blocked: never read .env files' }], isError: true }

    expect(await agent.callTool({ name: 'read_text_file', arguments: { path: secret } })).toEqual(blocked)
    expect(await agent.callTool({ name: 'read_multiple_files', arguments: { paths: [notes, secret] } })).toEqual(
      blocked,
    )
    expect(await agent.callTool({ name: 'write_file', arguments: { path: secret, content: '' } })).toEqual(blocked)
    expect(folder.read('files/.env')).toBe('TOKEN=1')
    expect(await textOfCall(agent, 'read_text_file', { path: notes })).toBe('[read_text_file] Buy milk.')
  })

  test('a 6 MB file passes both ways', async ({ folder, connect }) => {
    const content = 'Zwölf "lines" of text 🙂\n'.repeat(220_000)
    const config = folder.write('hooks.json', filter('sk-\\w+'))
    const agent = await connect(proxyCommand('--config', config, '--', ...filesystemServer(folder.path())))
    const path = folder.path('large.txt')
    await agent.callTool({ name: 'write_file', arguments: { path, content } })

    expect(Buffer.byteLength(content)).toBeGreaterThan(6_000_000)
    expect((await textOfCall(agent, 'read_text_file', { path })) === content).toBe(true)
  })

  test('a key is redacted throughout the reply', async ({ folder, connect }) => {
    const path = folder.write('keys.txt', `The key is ${KEY}.`)
    const config = folder.write('hooks.json', filter('sk-\\w+'))
    const agent = await connect(proxyCommand('--config', config, '--', ...filesystemServer(folder.path())))
    const text = 'The key is [REDACTED].'

    expect(await agent.callTool({ name: 'read_text_file', arguments: { path } })).toEqual({
      content: [{ type: 'text', text }],
      structuredContent: { content: text },
    })
    const encoded = JSON.stringify(await agent.callTool({ name: 'read_media_file', arguments: { path } }))
    expect(encoded).toContain(btoa(text))
    expect(encoded).not.toContain(btoa(`The key is ${KEY}.`))
    const failed = await agent.callTool({ name: 'read_text_file', arguments: { path: folder.path(KEY) } })
    expect(failed).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('[REDACTED]') }] })
    expect(JSON.stringify(failed)).not.toContain(KEY)
  })

  test('a large result is saved to a file', async ({ folder, connect }) => {
    const content = 'A line of the ORIGINAL.\n'.repeat(1000)
    const path = folder.write('large.txt', content)
    const save = { name: 'save', type: 'FileSaveHook', hook_config: { temp_dir: 'saved' } }
    const config = folder.write('hooks.json', { hooks: [{ ...save, conditions: { output_length: {} } }] })
    const agent = await connect(proxyCommand('--config', config, '--trust', '--', ...filesystemServer(folder.path())))
    const result = await agent.callTool({ name: 'read_text_file', arguments: { path } })

    expect(JSON.stringify(result)).not.toContain('ORIGINAL')
    const saved = JSON.parse(await textOfCall(agent, 'read_text_file', { path }))
    expect(saved.file_path).toContain(folder.path('saved'))
    expect(readFileSync(saved.file_path, 'utf8')).toBe(content)
    expect((await agent.listTools()).tools.filter((tool) => tool.outputSchema)).toEqual([])
  })

  test('with an empty config, the lines equal the direct ones', async ({ folder, start }) => {
    const path = folder.write('files/notes.txt', 'Zwölf 🙂')
    const server = filesystemServer(folder.path('files'))
    const requests = [
      {
        method: 'initialize',
        params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'a', version: '1' } },
      },
      { method: 'tools/list' },
      { method: 'tools/call', params: { name: 'read_text_file', arguments: { path } } },
      { method: 'tools/call', params: { name: 'read_text_file', arguments: { path: folder.path('files/none') } } },
      { method: 'tools/call', params: { name: 'no_such_tool' } },
      { method: 'no/such/method' },
    ]
    async function linesFrom(command: string[]): Promise<string[]> {
      const { send, lines } = start(command)
      for (const [id, request] of requests.entries()) {
        send({ id, ...request })
        await expect.poll(() => lines.length).toBe(id + 1)
      }
      return lines
    }
    const proxied = await linesFrom(proxyCommand('--config', folder.write('empty.json', {}), '--', ...server))
    expect(proxied).toEqual(await linesFrom(server))
  })
})

function tour(client: Client) {
  const call = (name: string, args = {}) => client.callTool({ name, arguments: args })
  return Promise.all([
    client.getServerCapabilities(),
    client.listPrompts(),
    client.listResources(),
    client.getPrompt({ name: 'simple-prompt' }),
    client.ping(),
    call('echo', { message: 'Zwölf 🙂' }),
    call('get-sum', { a: 1, b: 'not a number' }),
    call('get-tiny-image'),
    call('get-resource-links', { count: 2 }),
    call('get-structured-content', { location: 'Chicago' }),
    call('get-annotated-message', { messageType: 'success', includeImage: true }),
  ])
}

for (const transport of ['stdio', 'HTTP']) {
  test.describe(`the everything server on ${transport}`, () => {
    const env = { TOKEN: 'Bearer test-token' }
    let upstream: string[]
    test.beforeEach(async ({ start }) => {
      upstream = ['--', ...EVERYTHING_SERVER]
      if (transport === 'stdio') return
      const { lines } = start(fixtureServer('everything-http'))
      await expect.poll(() => lines.length).toBe(1)
      upstream = ['--header-env', 'Authorization=TOKEN', '--url', ...lines]
    })

    test('with an empty config, the replies equal the direct ones', async ({ folder, connect }) => {
      const proxied = await connect(proxyCommand('--config', folder.write('empty.json', {}), ...upstream), { env })
      const direct = await connect(EVERYTHING_SERVER)
      if (transport === 'HTTP') {
        await direct.close()
        const requestInit = { headers: { authorization: env.TOKEN } }
        await direct.connect(new StreamableHTTPClientTransport(new URL(upstream.at(-1) ?? ''), { requestInit }))
      }
      expect(await tour(proxied)).toEqual(await tour(direct))
      expect(await proxied.listTools()).toEqual(await direct.listTools())
    })

    test("progress, cancellation and the server's requests pass", async ({ folder, connect }) => {
      const root = pathToFileURL(folder.path()).href
      const config = folder.write('hooks.json', filter('sk-\\w+'))
      const agent = await connect(proxyCommand('--config', config, ...upstream), { env, roots: [root] })
      const cancellation = new AbortController()
      const slow = agent.callTool(
        { name: 'trigger-long-running-operation', arguments: { duration: 600, steps: 6000 } },
        undefined,
        { signal: cancellation.signal, onprogress: () => cancellation.abort('seen progress') },
      )
      await expect(slow).rejects.toThrow('seen progress')
      await expect.poll(() => textOfCall(agent, 'get-roots-list', {})).toContain(root)
      const echoes = Array.from({ length: 50 }, (_, n) => textOfCall(agent, 'echo', { message: `${n} ${KEY}` }))
      expect(await Promise.all(echoes)).toEqual(echoes.map((_, n) => `Echo: ${n} [REDACTED]`))
    })

    test("a task's result is redacted, and a blocked task gives its reason", async ({ folder, connect }) => {
      const conditions = { arguments: { topic: { operator: '==', value: 'forbidden' } } }
      const guard = { name: 'no', type: 'BlockHook', conditions, hook_config: { reason: 'not that' } }
      const config = folder.write('hooks.json', { ...filter('sk-\\w+'), pre_hooks: [guard] })
      const agent = await connect(proxyCommand('--config', config, ...upstream), { env })
      async function research(topic: string): Promise<string> {
        const call = { name: 'simulate-research-query', arguments: { topic } }
        const seen = []
        for await (const message of agent.experimental.tasks.callToolStream(call, CallToolResultSchema, { task: {} })) {
          seen.push(message)
        }
        expect(seen.at(-1)?.type).toBe('result')
        return JSON.stringify(seen)
      }
      const [report, refusal] = await Promise.all([research(KEY), research('forbidden')])
      expect(report).toContain('[REDACTED]')
      expect(report).not.toContain(KEY)
      expect(refusal).toContain('Blocked: not that')
    })
  })
}

test('an HTTP server may answer in JSON, is told of the end, and its refusal is reported', async ({
  start,
  connect,
}) => {
  const { lines } = start([...fixtureServer('everything-http'), '--json'])
  await expect.poll(() => lines.length).toBe(1)
  const command = proxyCommand('--observe', '--url', ...lines, '--header-env', 'Authorization=TOKEN')

  await expect(connect(command, { env: { TOKEN: 'wrong' } })).rejects.toThrow('HTTP 401 Unauthorized (No token.)')
  const agent = await connect(command, { env: { TOKEN: 'Bearer test-token' } })
  expect(await textOfCall(agent, 'echo', { message: 'hello' })).toBe('Echo: hello')
  await agent.close()
  await expect.poll(() => lines).toContain('closed')
})
