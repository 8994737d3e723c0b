import { app, type BrowserWindow } from 'electron'
import { unwrap } from '../../shared/ipc/transport'
import { builtFile, dataPath } from '../host/paths'
import { Supervisor } from '../host/workspace/supervisor'
import type { MainContext } from './context'
import { createHandlers } from './handlers'
import { answerRequests, sendEvent } from './ipc'
import { setMenu } from './menu'
import { PAGE_URL, registerScheme, servePage } from './protocol'
import { confinePages, confineSession } from './security'
import { applyTheme } from './settings-handlers'
import { createWindow } from './window'

const WORKER_MEMORY_MB = 2048

let window: BrowserWindow | undefined
const emit = (name: string, payload: unknown) => sendEvent(window, name, payload)

app.setName('Hookscope')
app.setPath('userData', dataPath('window'))
registerScheme()
confinePages()

// Started before Electron is ready, so that the engine loads while the window does.
const worker = new Supervisor({
  script: builtFile('workspace-worker'),
  memoryMb: WORKER_MEMORY_MB,
  onEvent: emit,
  onRestart: (reason) => emit('worker.restarted', { reason }),
})
const askWorker = (async (name, payload) => unwrap(await worker.request(name, payload))) as MainContext['askWorker']

app.on('window-all-closed', () => app.quit())
void app.whenReady().then(() => {
  confineSession()
  servePage()
  applyTheme()
  setMenu([], () => {})
  window = createWindow()
  answerRequests(window, createHandlers({ window, emit, askWorker }), worker)
  void window.loadURL(PAGE_URL)
})
