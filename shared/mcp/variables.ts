import { InputError } from '../text/errors'
import { getOwn } from '../value/value'
import type { ServerAddress } from './servers'

const VARIABLE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g

export const usesVariables = (address: ServerAddress): boolean => JSON.stringify(address).search(VARIABLE) >= 0

/** Fills in `${NAME}`, `${env:NAME}` and `${NAME:-default}`, as clients do in their settings. */
export function withVariables(address: ServerAddress, env: Record<string, string | undefined>): ServerAddress {
  const fill = (text: string) =>
    text.replace(VARIABLE, (_, name: string, fallback?: string) => {
      const value = getOwn(env, name) || fallback
      if (value === undefined) throw new InputError(`The environment variable ${name} is not set.`)
      return value
    })
  const fillAll = (texts: Record<string, string> = {}) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fill(text)]))
  if ('url' in address) return { url: fill(address.url), headers: fillAll(address.headers) }
  const { command, args, cwd } = address
  return { command: fill(command), args: args.map(fill), env: fillAll(address.env), cwd: cwd && fill(cwd) }
}
