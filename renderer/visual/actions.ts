import { removeAndPrune, setKey } from '../../shared/authoring/keys'
import type { Change } from '../../shared/authoring/operations'
import type { ConfigEdit } from '../../shared/config/edits'
import type { Plan } from '../../shared/engine/plan'
import { edit, useDocument } from '../stores/document'
import { showEditorTab } from '../stores/layout'
import { selectHook } from '../stores/selection'
import { toast, toastError } from '../ui/toast'
import { showPlace } from './store'

export const usePlan = (): Plan => useDocument(({ plan }) => plan)

/** Makes a change as one undo step, then shows the place that it was about and moves the keyboard there. */
export function changeAndShow(change: (plan: Plan) => Change): boolean {
  const { plan, document } = useDocument.getState()
  if (document.value === undefined) {
    toast('Mend the JSON first: it has a syntax error.', { tone: 'warning' })
    return false
  }
  try {
    const { edits, pointer } = change(plan)
    if (!edit(edits)) return false
    showEditorTab('visual')
    if (useDocument.getState().plan.hookAt(pointer)) selectHook(pointer)
    showPlace(pointer, { focus: true })
    return true
  } catch (error) {
    toastError(error)
    return false
  }
}

/** Sets a key; or, given no value, removes it with the objects below `owner` that held nothing else. */
export function writeKey(pointer: string, value: unknown, owner = ''): ConfigEdit[] {
  const { document } = useDocument.getState().plan
  return value === undefined ? removeAndPrune(document, pointer, owner) : setKey(document, pointer, value)
}
