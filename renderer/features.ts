import { startCalls } from './calls/start'
import { startCodeHooks } from './code/start'
import { connectCommands } from './commands/connect'
import { registerWindowCommands } from './commands/window-commands'
import { registerFileCommands } from './files/commands'
import { startMcp } from './mcp/start'
import { startProblems } from './problems/start'
import { startRuntimePicker } from './runtime/actions'
import { loadSettings } from './settings/store'
import { syncDocument } from './stores/document-sync'
import { followWorkspace } from './stores/workspace'
import { followSelectedCall } from './trace/store'
import { startVisual } from './visual/start'
import { showOutcomesInGutter } from './why/gutter'

/** Run once, in this order, before the first render: each registers its commands and listeners. */
export const features: (() => void)[] = [
  connectCommands,
  loadSettings,
  syncDocument,
  followWorkspace,
  registerFileCommands,
  startCalls,
  followSelectedCall,
  showOutcomesInGutter,
  registerWindowCommands,
  startRuntimePicker,
  startProblems,
  startCodeHooks,
  startVisual,
  startMcp,
]
