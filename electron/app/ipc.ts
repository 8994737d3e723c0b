import { type BrowserWindow, type IpcMainInvokeEvent, ipcMain } from 'electron'
import type { Channel, Handlers } from '../../shared/ipc/channel'
import { type MainChannels, mainChannels, workerChannels } from '../../shared/ipc/map'
import { dispatch, EVENT_WIRE, REQUEST_WIRE, replyWith, unwrap } from '../../shared/ipc/transport'
import { getOwn } from '../../shared/value/value'
import type { Supervisor } from '../host/workspace/supervisor'
import { PAGE_URL } from './protocol'

const channels: Record<string, Channel> = { ...mainChannels, ...workerChannels }

export function sendEvent(window: BrowserWindow | undefined, name: string, payload: unknown): void {
  if (window && !window.isDestroyed() && !window.webContents.isCrashed()) {
    window.webContents.send(EVENT_WIRE, name, payload)
  }
}

function isOurPage({ sender, senderFrame }: IpcMainInvokeEvent, window: BrowserWindow): boolean {
  return sender === window.webContents && senderFrame === sender.mainFrame && senderFrame.url.split('#')[0] === PAGE_URL
}

function checkedPayload(name: string, payload: unknown): unknown {
  const channel = getOwn(channels, name)
  if (!channel) throw new Error(`There is no request called ${name}.`)
  const parsed = channel.payload.safeParse(payload)
  if (parsed.success) return parsed.data
  const issues = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '))
  throw new Error(`The request ${name} is malformed. ${issues.join('; ')}`)
}

export function answerRequests(window: BrowserWindow, handlers: Handlers<MainChannels>, worker: Supervisor): void {
  ipcMain.handle(REQUEST_WIRE, (event, name: unknown, payload: unknown) =>
    replyWith(async () => {
      if (!isOurPage(event, window) || typeof name !== 'string') throw new Error('This page may not make requests.')
      const checked = checkedPayload(name, payload)
      if (Object.hasOwn(mainChannels, name)) return dispatch(handlers, name, checked)
      return unwrap(await worker.request(name, checked))
    }),
  )
}
