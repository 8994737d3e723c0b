import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { shippedFile } from '../electron/host/paths'
import type { Bridge } from '../shared/ipc/transport'
import { expect, test } from './support/test'

test('the window passes Electron’s security checklist', async ({ launch, folder }) => {
  const visits: unknown[] = []
  const server = createServer((request, response) => response.end(String(visits.push(request.url))))
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  const app = await launch()
  const { page } = app
  const request = (name: string, payload: unknown) =>
    page.evaluate((args) => (Reflect.get(window, 'hookscope') as Bridge).request(args.name, args.payload), {
      name,
      payload,
    })

  await test.step('the page is sandboxed and isolated, on its own protocol', async () => {
    expect(page.url()).toBe('hookscope://app/')
    const preferences = await app.electron.evaluate(({ BrowserWindow }) => {
      const contents = BrowserWindow.getAllWindows()[0]?.webContents ?? {}
      return Reflect.get(contents, 'getLastWebPreferences').call(contents)
    })
    expect(preferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webSecurity: true,
      allowRunningInsecureContent: false,
      experimentalFeatures: false,
      webviewTag: false,
    })
    expect(await page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window))).toEqual([])
  })

  await test.step('it runs no inline script, and has no permissions', async () => {
    const blocked = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }))
      return new Promise((resolve) => addEventListener('securitypolicyviolation', (event) => resolve(event.blockedURI)))
    })
    expect(blocked).toBe('inline')
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  })

  await test.step('its protocol serves the page with a policy, and no other file', async () => {
    const [home, outside] = await app.electron.evaluate(({ net }) =>
      Promise.all(
        ['', 'assets/..%2F..%2F..%2Fpackage.json'].map(async (path) => {
          const { status, headers } = await net.fetch(`hookscope://app/${path}`)
          return { status, policy: headers.get('Content-Security-Policy') }
        }),
      ),
    )
    expect(home?.policy).toMatch(/^default-src 'none'; script-src 'self';/)
    expect(outside?.status).toBe(404)
  })

  await test.step('requests are checked', async () => {
    expect(await request('constructor', {})).toEqual({ ok: false, message: 'There is no request called constructor.' })
    expect(await request('config.update', { text: 3 })).toMatchObject({
      ok: false,
      message: expect.stringContaining('malformed'),
    })
    const path = folder.write('notes.txt', 'mine')
    expect(await request('document.opened', { path })).toEqual({
      ok: false,
      message: `${path} was not opened as a config.`,
    })
  })

  await test.step('another window may not make them', async () => {
    const reply = await app.electron.evaluate(
      async ({ BrowserWindow }, preload) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } })
        await other.loadURL('about:blank')
        return other.webContents.executeJavaScript("hookscope.request('settings.get')").finally(() => other.destroy())
      },
      shippedFile('out', 'preload', 'preload.cjs'),
    )
    expect(reply).toEqual({ ok: false, message: 'This page may not make requests.' })
  })

  await test.step('it cannot fetch, open a window or navigate', async () => {
    expect(await page.evaluate((url) => fetch(url, { mode: 'no-cors' }).catch(() => 'refused'), address)).toBe(
      'refused',
    )
    expect(await page.evaluate((url) => window.open(url), address)).toBeNull()
    const prevented = await app.electron.evaluate(({ BrowserWindow }, url) => {
      const contents = BrowserWindow.getAllWindows()[0]?.webContents
      void contents?.executeJavaScript(`location.href = ${JSON.stringify(url)}`)
      return new Promise((resolve) => contents?.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)))
    }, address)
    expect(prevented).toBe(true)
    expect(visits).toEqual([])
  })
  server.close()
})
