import { MARK_LABELS } from '../../shared/explain/marks'
import { configModel, rangeOf, setDecorations } from '../editor/config-model'
import { monaco } from '../editor/monaco'
import { useDocument } from '../stores/document'
import { useLayout } from '../stores/layout'
import './gutter.css'
import { LOOKS } from './looks'
import { useHookMarks } from './stores'

const OWNER = 'outcomes'
const { NeverGrowsWhenTypingAtEdges } = monaco.editor.TrackedRangeStickiness

function draw(): void {
  if (useLayout.getState().editorTab !== 'json') return
  const { document } = useDocument.getState()
  const marks = document.value === undefined ? [] : Object.entries(useHookMarks.getState().marks)
  const decorations = marks.flatMap(([pointer, mark]) => {
    const { offset } = document.locate(pointer)
    const { lineNumber } = configModel.getPositionAt(offset)
    const end = configModel.getLineMaxColumn(lineNumber)
    const { tone } = LOOKS[mark]
    const label = MARK_LABELS[mark]
    const glyph = {
      glyphMarginClassName: `outcome-glyph outcome-${tone}`,
      glyphMarginHoverMessage: { value: `On the selected call: ${label}` },
    }
    const word = {
      showIfCollapsed: true,
      after: {
        content: `  ${label}`,
        inlineClassName: `outcome-word outcome-${tone}`,
        cursorStops: monaco.editor.InjectedTextCursorStops.None,
      },
    }
    return [
      { range: rangeOf({ offset, length: 1 }), options: { ...glyph, stickiness: NeverGrowsWhenTypingAtEdges } },
      { range: new monaco.Range(lineNumber, end, lineNumber, end), options: word },
    ]
  })
  setDecorations(OWNER, decorations)
}

/** Shows each hook's outcome for the selected call beside its first line. */
export function showOutcomesInGutter(): void {
  useHookMarks.subscribe(draw)
  useLayout.subscribe((now, before) => now.editorTab !== before.editorTab && draw())
}
