import { clipboard, dialog, type OpenDialogOptions, shell } from 'electron'
import type { appChannels } from '../../shared/ipc/app'
import type { Handlers } from '../../shared/ipc/channel'
import type { MainContext } from './context'
import { setMenu } from './menu'

const PROPERTIES = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory'],
} satisfies Record<string, OpenDialogOptions['properties']>

export function appHandlers({ window, emit }: MainContext): Handlers<typeof appChannels> {
  return {
    'app.setMenu': (commands) => setMenu(commands, (id) => emit('app.command', { id })),
    'app.copyText': (text) => clipboard.writeText(text),
    'app.showInFolder': (path) => shell.showItemInFolder(path),
    'app.choosePaths': async ({ kind, ...options }) =>
      (await dialog.showOpenDialog(window, { ...options, properties: PROPERTIES[kind] })).filePaths,
    'app.chooseSavePath': async (options) =>
      (
        await dialog.showSaveDialog(window, {
          ...options,
          properties: ['createDirectory', 'showOverwriteConfirmation'],
        })
      ).filePath || undefined,
  }
}
