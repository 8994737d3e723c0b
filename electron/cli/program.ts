import { Command } from 'commander'
import { version } from '../../package.json'
import { withConfigOptions } from './options'

/** Each command's code is imported when it runs, so that none pays for another's start-up. */
export function createProgram(): Command {
  const program = new Command('hookscope')
    .description("Author, trace and replay the hooks around an AI agent's tool calls.")
    .version(version)
    .enablePositionalOptions()
    .showSuggestionAfterError()
    .exitOverride()
  const command = (usage: string, description: string) =>
    withConfigOptions(program.command(usage).description(description))

  return program
}
