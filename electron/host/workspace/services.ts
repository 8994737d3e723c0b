import type { Handlers } from '../../../shared/ipc/channel'
import type { Emit, WorkerChannels } from '../../../shared/ipc/map'

/** A handler for each of the worker's channels. */
export function createServices(_emit: Emit): Handlers<WorkerChannels> {
  return {
    'config.update': () => {},
  }
}
