import type { Handlers } from '../../../shared/ipc/channel'
import type { Emit, WorkerChannels } from '../../../shared/ipc/map'
import { codeServices } from '../code/services'
import { mcpServices } from '../mcp/services'
import { authoringServices } from './authoring'
import { callsServices } from './calls/services'
import { problemServices } from './problems'
import { recordingsServices, watchRecordings } from './recordings/services'
import { runServices } from './run/services'
import { traceServices } from './trace/services'
import { createWorkspace } from './workspace'

/** A handler for each of the worker's channels. */
export function createServices(emit: Emit): Handlers<WorkerChannels> {
  const workspace = createWorkspace(emit)
  watchRecordings(workspace)
  return {
    ...codeServices(workspace),
    ...authoringServices(workspace),
    'config.update': (update) => workspace.config.update(update),
    ...mcpServices(workspace),
    ...problemServices(workspace),
    'tools.list': () => workspace.tools.list(),
    ...callsServices(workspace),
    ...recordingsServices(workspace),
    ...runServices(workspace),
    ...traceServices(workspace),
  }
}
