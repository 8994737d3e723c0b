import type { ConfigFile } from '../../shared/ipc/document'
import { request } from '../ipc'
import { showDialog } from '../stores/dialog'
import { markSaved, useDocument } from '../stores/document'
import { useLayout } from '../stores/layout'
import { CompareDialog } from './CompareDialog'
import { clearNotices, useFiles } from './store'

function content() {
  // A form field may hold an edit that it commits only when it loses the focus.
  const focused = document.activeElement
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    focused.blur()
    focused.focus()
  }
  const { text, encoding, bom } = useDocument.getState()
  return { text, encoding, bom }
}

function saved(file: ConfigFile): true {
  markSaved(file)
  clearNotices()
  return true
}

/** False if the user cancelled. */
export async function saveAs(): Promise<boolean> {
  const { name, folder } = useDocument.getState()
  const file = await request('document.saveAs', { ...content(), name, folder })
  if (!file) return false
  saved(file)
  await request('document.opened', { path: file.path })
  return true
}

/** False if the user cancelled, or if another program's change is in the way. */
async function saveConfig(): Promise<boolean> {
  const { path, stamp } = useDocument.getState()
  if (path === undefined) return saveAs()
  const { written, file } = await request('document.save', { ...content(), stamp })
  if (written) return saved(file)
  useFiles.setState({ conflict: file })
  showDialog((close) => <CompareDialog theirs={file} onClose={close} onKeepMine={save} />)
  return false
}

let saving: Promise<unknown> = Promise.resolve()

/** Saves the config and every changed tab. Saves take turns, since each needs the stamp that the last one left. */
export function save({ onlyIfChanged = false } = {}): Promise<boolean> {
  const turn = saving.then(async () => {
    for (const tab of useLayout.getState().editorTabs) if (tab.dirty) await tab.save?.()
    return (onlyIfChanged && !useDocument.getState().dirty) || saveConfig()
  })
  saving = turn.catch(() => {})
  return turn
}

export function unsavedNames(): string[] {
  const { dirty, name } = useDocument.getState()
  const tabs = useLayout.getState().editorTabs.filter((tab) => tab.dirty)
  return [...(dirty ? [name] : []), ...tabs.map((tab) => tab.label)]
}

/** Asks about unsaved text, and saves it if the user wants. */
export async function mayLeaveDocument(): Promise<boolean> {
  const names = unsavedNames()
  if (names.length === 0) return true
  const answer = await request('document.askToSave', names)
  return answer === 'save' ? save({ onlyIfChanged: true }) : answer === 'discard'
}
