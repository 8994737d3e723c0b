import type { MenuItemConstructorOptions as Item } from 'electron'
import type { MenuCommand } from '../../shared/ipc/app'
import { MENU_NAMES, type MenuName } from '../../shared/ipc/menu-names'

const SEPARATOR: Item = { type: 'separator' }
const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }))
const joined = (sections: Item[][]): Item[] =>
  sections.filter((items) => items.length > 0).flatMap((items, index) => (index > 0 ? [SEPARATOR, ...items] : items))

/** Commands in this section go under Open Recent. */
const RECENT = 'recent'
/** Commands in this section go in the application menu on macOS. */
const APPLICATION = 'application'

/** These lead their menus; other sections follow in the order that they were registered. */
const FIRST_SECTIONS = ['open', RECENT, 'save', 'history', 'view', 'tabs', 'run']

export function menuTemplate(commands: MenuCommand[], run: (id: string) => void, platform: NodeJS.Platform): Item[] {
  const mac = platform === 'darwin'
  const toItem = ({ id, title, shortcut, enabled }: MenuCommand): Item => ({
    id,
    label: title.replaceAll('&', '&&'),
    enabled,
    accelerator: shortcut?.replace('Mod', 'CmdOrCtrl'),
    // The page handles the keys, since what some of them do depends on its focus.
    registerAccelerator: false,
    click: () => run(id),
  })
  const itemsOf = (name: MenuName, section: string) =>
    commands.filter((command) => command.menu === name && command.section === section).map(toItem)
  const sectionsOf = (name: MenuName): Item[][] =>
    [...new Set([...FIRST_SECTIONS, ...commands.filter(({ menu }) => menu === name).map(({ section }) => section)])]
      .filter((section) => itemsOf(name, section).length > 0)
      .filter((section) => section !== APPLICATION)
      .map((section) =>
        section === RECENT ? [{ label: 'Open Recent', submenu: itemsOf(name, section) }] : itemsOf(name, section),
      )

  const application = itemsOf('File', APPLICATION)
  const [undo = [], ...otherEdits] = sectionsOf('Edit')
  const sections: Record<MenuName, Item[][]> = {
    File: [...sectionsOf('File'), ...(mac ? [roles('close')] : [application, roles('quit')])],
    Edit: [undo, roles('cut', 'copy', 'paste', 'selectAll'), ...otherEdits],
    View: [...sectionsOf('View'), roles('resetZoom', 'zoomIn', 'zoomOut'), roles('togglefullscreen')],
    Run: sectionsOf('Run'),
    Help: [...sectionsOf('Help'), mac ? [] : roles('about')],
  }
  const menus = MENU_NAMES.map((name): Item => ({ label: mac ? name : `&${name}`, submenu: joined(sections[name]) }))
  if (!mac) return menus
  const submenu = joined([roles('about'), application, roles('services'), roles('hide', 'hideOthers'), roles('quit')])
  return [{ label: 'Hookscope', submenu }, ...menus.slice(0, -1), { role: 'windowMenu' }, ...menus.slice(-1)]
}
