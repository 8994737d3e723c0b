import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { type Bridge, EVENT_WIRE, REQUEST_WIRE } from '../../shared/ipc/transport'

const bridge: Bridge = {
  platform: process.platform,
  request: (name, payload) => ipcRenderer.invoke(REQUEST_WIRE, name, payload),
  listen: (listener) => void ipcRenderer.on(EVENT_WIRE, (_event, name, payload) => listener(name, payload)),
  pathOf: (file) => webUtils.getPathForFile(file as File),
}

contextBridge.exposeInMainWorld('hookscope', bridge)
