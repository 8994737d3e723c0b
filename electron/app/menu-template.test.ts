import type { MenuItemConstructorOptions as Item } from 'electron'
import { expect, it } from 'vitest'
import type { MenuCommand } from '../../shared/ipc/app'
import { menuTemplate } from './menu-template'

const COMMANDS = [
  { id: 'export', title: 'Export', section: 'calls' },
  { id: 'settings', title: 'Settings', section: 'application' },
  { id: 'recent.0', title: '/r&d/a.json', section: 'recent' },
  { id: 'open', title: 'Open', section: 'open', shortcut: 'Mod+O' },
].map((command): MenuCommand => ({ ...command, menu: 'File', enabled: true }))

const itemsOf = (menu: Item | undefined) => menu?.submenu as Item[]
const names = (items: Item[]) => items.flatMap(({ label, role }) => label ?? role ?? [])

it('puts Settings and Quit under File, apart from on macOS', () => {
  const [file] = menuTemplate(COMMANDS, () => {}, 'win32')
  expect(names(itemsOf(file))).toEqual(['Open', 'Open Recent', 'Export', 'Settings', 'quit'])
  expect(itemsOf(file)[0]?.accelerator).toBe('CmdOrCtrl+O')
  expect(names(itemsOf(itemsOf(file)[2]))).toEqual(['/r&&d/a.json'])

  const mac = menuTemplate(COMMANDS, () => {}, 'darwin')
  expect(names(mac)).toEqual(['Hookscope', 'File', 'Edit', 'View', 'Run', 'windowMenu', 'Help'])
  expect(names(itemsOf(mac[0]))).toEqual(expect.arrayContaining(['Settings', 'quit']))
  expect(names(itemsOf(mac[1]))).toEqual(['Open', 'Open Recent', 'Export', 'close'])
})
