import { InputError } from '../text/errors'
import { joinWords } from './command-line'

export interface CommandAddress {
  command: string
  args: string[]
  /** Added to the inherited environment. */
  env?: Record<string, string>
  cwd?: string
}

export interface UrlAddress {
  url: string
  headers?: Record<string, string>
}

export type ServerAddress = CommandAddress | UrlAddress

export interface NamedServer {
  name: string
  address: ServerAddress
}

export function checkUrl(url: string): string {
  if (URL.canParse(url) && /^https?:$/.test(new URL(url).protocol)) return url
  throw new InputError('The address must start with http:// or https://.')
}

/** The command line, or the URL without the parts that may hold a key. */
export function describeAddress(address: ServerAddress): string {
  if (!('url' in address)) return joinWords([address.command, ...address.args])
  const { origin, pathname } = new URL(address.url)
  return origin + pathname
}

const LAUNCHERS = /^(?:npx|node|uvx?|run|python[\d.]*|docker|bunx?|deno|pnpm|dlx|cmd|dist|build|src|index|main|server)$/

/** A short name for a server that has none: `filesystem` for `npx @modelcontextprotocol/server-filesystem`. */
export function nameFor(address: ServerAddress): string {
  if ('url' in address) return new URL(address.url).hostname
  const names = [address.command, ...address.args]
    .filter((word) => !word.startsWith('-'))
    .map((word) =>
      word
        .split(/[/\\]/)
        .map((part) => part.replace(/\.\w+$|(?<=.)@.*/, ''))
        .findLast(
          (part, index, parts) =>
            !LAUNCHERS.test(part) && (index === parts.length - 1 || /\.[cm]?js$|\.py$/.test(word)),
        ),
    )
  return names.find(Boolean)?.replace(/^(?:mcp-)?server-(?=.)/, '') ?? 'server'
}
