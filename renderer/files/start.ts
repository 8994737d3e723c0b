import { configModel } from '../editor/config-model'
import { replaceDocument } from '../stores/document'
import { documentSynced } from '../stores/document-sync'

export async function openFirstDocument(): Promise<void> {
  replaceDocument({ savedText: '{\n  "hooks": []\n}\n' })
  await documentSynced()
  // End-to-end tests and the launch benchmark wait for this mark, and read the text from the model.
  Object.assign(window, { configModel })
  document.body.dataset.ready = 'true'
}
