import { useEffect, useEffectEvent, useRef } from 'react'
import { useSettings } from '../settings/store'
import styles from './CodeEditor.module.css'
import { monaco } from './monaco'

export const EDITOR_OPTIONS = {
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  lineHeight: 1.6,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 4,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  scrollBeyondLastLine: false,
  overviewRulerBorder: false,
  fixedOverflowWidgets: true,
  hideCursorInOverviewRuler: true,
  wordWrapBreakAfterCharacters: ' \t,|、。，',
  wordWrapBreakBeforeCharacters: '',
  renderFinalNewline: 'on',
  links: false,
  unusualLineTerminators: 'off',
  unicodeHighlight: { ambiguousCharacters: false },
  dropIntoEditor: { enabled: false },
} satisfies monaco.editor.IEditorOptions

interface CodeEditorProps {
  model: monaco.editor.ITextModel
  label: string
  /** Read once, when the editor is made. */
  options?: monaco.editor.IStandaloneEditorConstructionOptions
  /** May return how to clean up. */
  onMount?: (editor: monaco.editor.IStandaloneCodeEditor) => (() => void) | undefined
}

/** A Monaco editor on a model that outlives it. It fills its flex parent. */
export function CodeEditor({ model, label, options, onMount }: CodeEditorProps) {
  const container = useRef<HTMLDivElement>(null)
  const create = useEffectEvent((element: HTMLElement, shown: monaco.editor.ITextModel) => {
    const editor = monaco.editor.create(element, { ...EDITOR_OPTIONS, ...options, model: shown, ariaLabel: label })
    const applySettings = () =>
      editor.updateOptions({ fontSize: useSettings.getState()?.appearance.editorFontSize ?? 12 })
    applySettings()
    const cleanUps = [useSettings.subscribe(applySettings), onMount?.(editor)]
    return () => {
      for (const cleanUp of cleanUps) cleanUp?.()
      editor.dispose()
    }
  })
  useEffect(() => (container.current ? create(container.current, model) : undefined), [model])
  return (
    <div className={styles.frame}>
      <div ref={container} className={styles.editor} />
    </div>
  )
}
