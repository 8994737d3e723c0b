import { setTimeout as sleep } from 'node:timers/promises'
import { plural } from '../../../shared/text/format'
import type { Tool } from '../../../shared/tools/tool'
import { textOf } from '../../../shared/value/json'
import { Binary } from '../../../shared/value/value'
import { type NumberParameter, numberArgument, parameters, textArgument } from './arguments'

const runCommand: Tool = {
  name: 'run_command',
  description: 'A sample tool that only repeats the command. It runs nothing.',
  category: 'shell',
  tool_type: 'ShellTool',
  parameters: parameters({ command: { type: 'string', description: 'The command line.' } }),
  examples: [{ command: 'ls' }, { command: 'rm -r build' }],
  run: (args) => `ran: ${textArgument(args, 'command')}`,
}

const addItem: Tool = {
  name: 'add_item',
  description: "A sample tool that adds an item to shopping_list in the run's state.",
  category: 'shopping',
  tool_type: 'StateTool',
  parameters: parameters({ item: { type: 'string', description: 'What to buy.' } }),
  examples: [{ item: 'milk' }],
  run(args, { state }) {
    const list = [...(Array.isArray(state.shopping_list) ? state.shopping_list : []), textArgument(args, 'item')]
    state.shopping_list = list
    return `The shopping list is now: ${list.map((item) => textOf(item)).join(', ')}`
  },
}

const ONE_PIXEL_PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGPQSLkDAAIgAWnjEEuPAAAAAElFTkSuQmCC'

const getImage: Tool = {
  name: 'get_image',
  description: 'A sample tool that gives binary data: a PNG image of one pixel.',
  category: 'testing',
  tool_type: 'ImageTool',
  parameters: parameters({}),
  examples: [{}],
  run: () => new Binary(new Uint8Array(Buffer.from(ONE_PIXEL_PNG, 'base64'))),
}

const DEFAULT_FAILURE = 'the sample service is unavailable'

const alwaysFail: Tool = {
  name: 'always_fail',
  description: 'A sample tool that fails, with a message of your choice.',
  category: 'testing',
  tool_type: 'FailingTool',
  parameters: parameters({
    message: { type: 'string', description: "The error's message.", default: DEFAULT_FAILURE },
  }),
  examples: [{}],
  run(args) {
    throw new Error(textArgument({ message: DEFAULT_FAILURE, ...args }, 'message'))
  },
}

const SECONDS: NumberParameter = {
  type: 'number',
  description: 'How long to take.',
  default: 3,
  minimum: 0,
  maximum: 600,
}

const slowTask: Tool = {
  name: 'slow_task',
  description: 'A sample tool that takes as long as you ask.',
  category: 'testing',
  tool_type: 'SlowTool',
  parameters: parameters({ seconds: SECONDS }),
  examples: [{ seconds: 3 }],
  async run(args, { signal }) {
    const seconds = numberArgument(args, 'seconds', SECONDS)
    await sleep(seconds * 1000, undefined, { signal })
    return `Finished after ${plural(seconds, 'second')}.`
  },
}

export const SMALL_TOOLS: Tool[] = [runCommand, addItem, getImage, alwaysFail, slowTask]
