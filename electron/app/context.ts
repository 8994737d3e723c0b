import type { BrowserWindow } from 'electron'
import type { Requester } from '../../shared/ipc/channel'
import type { Emit, WorkerChannels } from '../../shared/ipc/map'

/** What the main process's handlers work with. */
export interface MainContext {
  window: BrowserWindow
  emit: Emit
  askWorker: Requester<WorkerChannels>
}
