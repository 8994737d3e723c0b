// The baseline for a launch: one window that holds only Monaco.
import { join } from 'node:path'
import { app, BrowserWindow } from 'electron'

app.setPath('userData', process.env.HOOKSCOPE_DATA_DIR)
app.whenReady().then(() => {
  const window = new BrowserWindow({ width: 1440, height: 900 })
  return window.loadFile(join(import.meta.dirname, '../../dist/bench/bare/index.html'))
})
