import type { ServerAddress } from '../../../shared/mcp/servers'
import type { Message, Received } from './messages'

export interface Ending {
  /** A sentence. */
  reason: string
  /** False where the program could not be started at all. */
  started: boolean
  exitCode?: number
}

export interface UpstreamListener {
  receive(received: Received): void
  /** Told once, whether or not `stop` was called. */
  ended(ending: Ending): void
  /** The server takes messages more slowly than they are sent, or has caught up. */
  congested?(isCongested: boolean): void
  warn?(message: string): void
  /** Without this, the server shares this process's standard error. */
  stderr?(text: string): void
}

/** A connection to an MCP server that carries messages as they are. */
export interface Upstream {
  /** A request that cannot be delivered is answered with an error, through `receive`. */
  send(message: Message): void
  pause(isPaused: boolean): void
  /** Asks the server to end, and then insists. With `now`, it does not wait for the server to end by itself. */
  stop(now?: boolean): Promise<void>
}

export type Connect = (listener: UpstreamListener) => Upstream

export async function connectorFor(address: ServerAddress): Promise<Connect> {
  if ('url' in address) {
    const { HttpUpstream } = await import('./http-upstream')
    return (listener) => new HttpUpstream(address, listener)
  }
  const { StdioUpstream } = await import('./stdio-upstream')
  return (listener) => new StdioUpstream(address, listener)
}

export function deliver(listener: UpstreamListener, read: Received | Received[] | undefined): void {
  if (Array.isArray(read)) for (const received of read) listener.receive(received)
  else if (read) listener.receive(read)
}
