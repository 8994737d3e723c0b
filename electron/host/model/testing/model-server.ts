import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

export interface Asked {
  path?: string
  authorization?: string
  model: string
  messages: { role: string; content: string }[]
}

/** A text is the model's answer. */
export type Answer = string | { status: number; body?: unknown; headers?: Record<string, string> }

export const TOO_MANY_REQUESTS: Answer = {
  status: 429,
  headers: { 'retry-after': '0' },
  body: { error: { message: 'Slow down' } },
}

/** A server on the loopback address that speaks OpenAI's chat completions. */
export async function startModelServer(answer: (asked: Asked, count: number) => Answer | Promise<Answer>) {
  const requests: Asked[] = []
  const server = createServer(async (request, response) => {
    const asked = {
      ...((await json(request)) as Asked),
      path: request.url,
      authorization: request.headers.authorization,
    }
    const given = await answer(asked, requests.push(asked))
    const { status, body, headers }: Exclude<Answer, string> =
      typeof given === 'string'
        ? { status: 200, body: { choices: [{ message: { role: 'assistant', content: given } }] } }
        : given
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  return { url, requests, close: () => server.close().closeAllConnections() }
}
