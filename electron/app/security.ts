import { app, session } from 'electron'
import { PAGE_URL } from './protocol'

/** No page may navigate, open a window or embed another page. */
export function confinePages(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      if (!import.meta.env.DEV || event.url !== PAGE_URL) event.preventDefault()
    })
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
}

/** No permissions, downloads or network for the page. */
export function confineSession(): void {
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  defaultSession.setPermissionCheckHandler(() => false)
  defaultSession.on('will-download', (event) => event.preventDefault())
  // The spell checker would fetch its dictionaries from the web.
  defaultSession.setSpellCheckerEnabled(false)
  defaultSession.setSpellCheckerLanguages([])
  if (import.meta.env.DEV) return
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*']
  defaultSession.webRequest.onBeforeRequest({ urls }, (_details, answer) => answer({ cancel: true }))
}
