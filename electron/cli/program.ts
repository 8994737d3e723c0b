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

  command('check [config]', "list a config's problems; - is standard input")
    .option(
      '--tools <path>',
      'tool definitions: a ToolUniverse folder or a *_tools.json file; repeatable',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .action(async (path, options) => (await import('./commands/check')).check(path, options))

  return program
}
