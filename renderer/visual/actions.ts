import type { Change } from '../../shared/authoring/operations'
import type { Plan } from '../../shared/engine/plan'
import { edit, useDocument } from '../stores/document'
import { showEditorTab } from '../stores/layout'
import { selectHook } from '../stores/selection'
import { toast, toastError } from '../ui/toast'

/** Makes a change to a hook as one undo step, then opens that hook's form. */
export function changeAndOpen(change: (plan: Plan) => Change): boolean {
  const { plan, document } = useDocument.getState()
  if (document !== plan.document) {
    toast('Mend the JSON first: it has a syntax error.', { tone: 'warning' })
    return false
  }
  try {
    const { edits, pointer } = change(plan)
    if (!edit(edits)) return false
    showEditorTab('visual')
    selectHook(pointer)
    return true
  } catch (error) {
    toastError(error)
    return false
  }
}
