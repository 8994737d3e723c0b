import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { builtFile, shippedFile } from '../electron/host/paths'
import { test as base, EVERYTHING_SERVER, proxyCommand, textOfCall } from './support/mcp'
import { expect } from './support/test'

interface OtlpSpan {
  name: string
  traceId: string
  spanId: string
  parentSpanId?: string
  kind: number
  status: { code: number }
  attributes: { key: string; value: { stringValue?: string } }[]
}

const GUARD_RAILS = shippedFile('examples', 'guardrails.json')
const KEY = 'sk-live0123456789'
const CALLS = [
  { id: 'a', name: 'run_command', arguments: { command: `echo ${KEY}` } },
  { id: 'b', name: 'read_file', arguments: { path: '.env' } },
]

const spansIn = (requests: string[]): OtlpSpan[] =>
  requests.flatMap((request) => JSON.parse(request).resourceSpans[0].scopeSpans[0].spans)

const attributesOf = (span?: OtlpSpan) =>
  Object.fromEntries((span?.attributes ?? []).map(({ key, value }) => [key, value.stringValue]))

const test = base.extend<{ collector: { url: string; requests: string[]; status: number } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  collector: async ({}, use) => {
    const collector = { url: '', requests: [] as string[], status: 200 }
    const server = createServer(async (request, response) => {
      if (request.url === '/v1/traces') collector.requests.push(await text(request))
      response.writeHead(collector.status).end('{}')
    }).listen(0, '127.0.0.1')
    await once(server, 'listening')
    collector.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
    await use(collector)
    server.close()
  },
})

test.describe('export', () => {
  test.beforeEach(({ cli }) => {
    const input = CALLS.map((call) => JSON.stringify(call)).join('\n')
    expect(cli(['run', '-', '--config', GUARD_RAILS, '--record', 'calls.jsonl'], { input }).status).toBe(0)
  })

  test('gives a span for each call and each hook, and no payload', ({ cli }) => {
    const { stdout } = cli(['export', 'calls.jsonl', '--output', '-'])
    const spans = spansIn(stdout.trim().split('\n'))
    const blocked = spans.find(({ name }) => name === 'execute_tool read_file')
    const hooks = spans.filter(({ parentSpanId }) => parentSpanId === blocked?.spanId)

    expect(blocked).toMatchObject({ kind: 1, status: { code: 2 } })
    expect(attributesOf(blocked)).toMatchObject({
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': 'read_file',
      'gen_ai.tool.call.id': 'b',
      'error.type': 'blocked',
    })
    expect(hooks.map(({ name }) => name.replace('hook ', '')).join()).toBe(
      'no_secrets,no_rm,only_txt,hide_keys,cut_long,tag',
    )
    expect(attributesOf(hooks[0])).toMatchObject({
      'hookscope.hook.outcome': 'fired',
      'hookscope.hook.effect': 'blocked',
    })
    expect(stdout).not.toMatch(/\.env|echo|sk-/)
  })

  test('with payloads is redacted, and imports again', ({ cli, folder }) => {
    expect(cli(['export', 'calls.jsonl', '--payloads', '-o', 'spans.jsonl']).stderr).toContain('Wrote 14 spans')
    expect(folder.read('spans.jsonl')).not.toContain(KEY)
    const { stdout } = cli(['replay', 'spans.jsonl', '--json', '--config', folder.write('empty.json', {})])
    const traces = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    expect(traces).toMatchObject([
      {
        call: { ...CALLS[0], arguments: { command: 'echo sk-***' } },
        result: { content: '[run_command] ran: echo sk-***' },
      },
      { call: CALLS[1], result: { content: 'Error: Blocked: never read .env files' } },
    ])
  })

  test('keeps number spellings, and text that looks like JSON', ({ cli, folder }) => {
    const outputs = ['{"n":2.0,"big":12345678901234567890}', '"{\\"a\\": 1}"', '"\\"quoted\\""']
    const input = outputs.map((output, id) => `{"id":"${id}","name":"a","arguments":{"n":1e-07},"output":${output}}\n`)
    const calls = folder.write('plain.jsonl', input.join(''))
    cli(['export', calls, '--payloads', '-o', 'spans.jsonl'])
    const replay = (file: string) => cli(['replay', file, '--json', '--config', folder.write('empty.json', {})]).stdout
    const essence = (file: string) => replay(file).match(/"arguments":\{.*?\}|"output_length":\d+|"content":".*?"\}/g)
    expect(essence('spans.jsonl')).toEqual(essence(calls))
    expect(essence(calls)).toHaveLength(9)
  })

  test('sends every span to a collector, and says when it is refused', async ({ folder, start, collector }) => {
    const many = Array.from({ length: 3000 }, (_, id) => JSON.stringify({ id: `c${id}`, name: 'a', output: '' }))
    const command = [process.execPath, builtFile('cli'), 'export', folder.write('many.jsonl', many.join('\n'))]
    const env = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url }
    expect(await start(command, env).exited).toEqual([0, null])
    expect(spansIn(collector.requests)).toHaveLength(3000)
    collector.status = 400
    expect(await start(command, env).exited).toEqual([2, null])
  })
})

test("the proxy sends spans, inside the client's trace", async ({ connect, collector }) => {
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_SERVICE_NAME: 'my-agent',
    OTEL_BSP_SCHEDULE_DELAY: '10',
  }
  const agent = await connect(proxyCommand('-c', GUARD_RAILS, '--payloads', '--', ...EVERYTHING_SERVER), { env })
  const [traceId, parentSpanId] = ['ab'.repeat(16), 'cd'.repeat(8)]
  const _meta = { traceparent: `00-${traceId}-${parentSpanId}-01` }
  await agent.callTool({ name: 'echo', arguments: { message: KEY }, _meta })

  await expect.poll(() => spansIn(collector.requests).length).toBe(7)
  const span = spansIn(collector.requests).find(({ name }) => name === 'execute_tool echo')
  expect(span).toMatchObject({ traceId, parentSpanId })
  expect(attributesOf(span)['gen_ai.tool.call.result']).toBe('"[echo] Echo: sk-***"')
  expect(collector.requests.join()).toContain('my-agent')
  expect(collector.requests.join()).not.toContain(KEY)

  collector.status = 400
  expect(await textOfCall(agent, 'echo', { message: 'still' })).toBe('[echo] Echo: still')
  await expect.poll(agent.stderr).toContain('Spans could not be sent')
})
