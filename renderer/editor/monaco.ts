import * as monaco from 'monaco-editor/editor'
import EditorWorker from 'monaco-editor/editor/editor.worker?worker'
import 'monaco-editor/features/register.all'
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker'
import { followTheme } from './theme'

self.MonacoEnvironment = {
  getWorker: (_id, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()),
}

followTheme(monaco.editor)
// Monaco measures its font once, which may be before the bundled one has loaded.
document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts())

export { monaco }
