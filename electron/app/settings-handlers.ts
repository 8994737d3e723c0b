import { nativeTheme } from 'electron'
import type { Handlers } from '../../shared/ipc/channel'
import type { settingsChannels } from '../../shared/ipc/settings'
import { readSettings, writeSettings } from '../host/settings'

export function applyTheme(): void {
  nativeTheme.themeSource = readSettings().appearance.theme
}

export function settingsHandlers(): Handlers<typeof settingsChannels> {
  return {
    'settings.get': readSettings,
    'settings.set': (settings) => {
      writeSettings(settings)
      applyTheme()
    },
  }
}
