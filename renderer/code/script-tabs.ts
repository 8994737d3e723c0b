import { createElement } from 'react'
import type { CodeFile } from '../../shared/ipc/code'
import { request } from '../ipc'
import { documentSynced } from '../stores/document-sync'
import { openEditorTab, updateEditorTab } from '../stores/layout'
import { toast, toastError } from '../ui/toast'
import { OpenScript } from './open-script'
import { ScriptView } from './ScriptView'

const scripts = new Map<string, OpenScript>()

function offerToReopen(path: string, label: string, text: string): void {
  const run = () => openScript(path).then(() => scripts.get(path)?.model.setValue(text))
  toast(`${label} was closed without saving.`, { tone: 'warning', action: { label: 'Reopen', run } })
}

function showTab(file: CodeFile): void {
  const { path } = file
  const id = `script:${path}`
  const label = path.split(/[\\/]/).at(-1) ?? path
  const script = scripts.get(path) ?? new OpenScript(file)
  if (!scripts.has(path))
    script.useState.subscribe(({ dirty }, before) => dirty !== before.dirty && updateEditorTab(id, { dirty }))
  scripts.set(path, script)
  openEditorTab({
    id,
    label,
    content: createElement(ScriptView, { script }),
    dirty: script.useState.getState().dirty,
    save: () => script.save(),
    onClose() {
      if (script.useState.getState().dirty) offerToReopen(path, label, script.model.getValue())
      scripts.delete(path)
      // Once its editor has gone.
      queueMicrotask(() => script.model.dispose())
    },
  })
}

/** Opens a file that a hook runs, by its path from the config's folder. One that is missing starts from a template. */
export async function openScript(path: string): Promise<void> {
  try {
    await documentSynced()
    const [file] = await Promise.all([request('script.open', path), import('./script-languages')])
    showTab(file)
  } catch (error) {
    toastError(error)
  }
}

export function followScript(file: CodeFile): void {
  scripts.get(file.path)?.follow(file)
}
