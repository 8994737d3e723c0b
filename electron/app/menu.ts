import { Menu } from 'electron'
import type { MenuCommand } from '../../shared/ipc/app'
import { menuTemplate } from './menu-template'

export function setMenu(commands: MenuCommand[], run: (id: string) => void): void {
  const template = menuTemplate(commands, run, process.platform)
  if (import.meta.env.DEV)
    template.push({ label: 'Develop', submenu: [{ role: 'reload' }, { role: 'toggleDevTools' }] })
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}
