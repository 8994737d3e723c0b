import * as monaco from 'monaco-editor/editor'
import 'monaco-editor/features/register.all'
import 'monaco-editor/languages/features/json/register'
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker'

self.MonacoEnvironment = { getWorker: () => new JsonWorker() }
monaco.editor.create(document.getElementById('editor'), { value: '{ "hooks": [] }', language: 'json' })
