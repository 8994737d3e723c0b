import { create } from 'zustand'
import { keyPointer, whyNotScope } from '../../../shared/authoring/honoured'
import {
  deleteHook,
  duplicateHook,
  moveHook,
  reorderHook,
  type Target,
  targetPointer,
} from '../../../shared/authoring/operations'
import type { PlannedHook } from '../../../shared/engine/plan'
import { oneLine } from '../../../shared/text/visible'
import { edit, useDocument } from '../../stores/document'
import { selectHook, useSelection } from '../../stores/selection'
import { toast } from '../../ui/toast'
import { changeAndShow } from '../actions'
import { showPlace, useVisual } from '../store'

export type Side = 'before' | 'after'

/** Read out by screen readers, for changes that only move things. */
export const useAnnouncement = create(() => '')

const currentPlan = () => useDocument.getState().plan

export function toggleOpen({ pointer }: PlannedHook): void {
  if (useVisual.getState().open === pointer) useVisual.setState({ open: undefined })
  else selectHook(pointer)
}

export function rename(hook: PlannedHook): void {
  selectHook(hook.pointer)
  showPlace(keyPointer(currentPlan(), hook, 'name'), { focus: true })
}

export const duplicate = (hook: PlannedHook): void => void changeAndShow((plan) => duplicateHook(plan, hook))

export function remove(hook: PlannedHook): void {
  if (!edit(deleteHook(currentPlan(), hook))) return
  // Later hooks have moved up a place, so no pointer can be trusted to mean the same hook.
  useSelection.setState(({ centre }) => ({ hookPointer: undefined, centre: centre === 'hook' ? 'call' : centre }))
  useVisual.setState({ open: undefined })
  toast(`Deleted ${oneLine(hook.name)}. Undo brings it back.`)
}

export function reorder(hook: PlannedHook, side: Side, other: PlannedHook | undefined): void {
  if (!other || !edit(reorderHook(currentPlan(), hook, side, other))) return
  useAnnouncement.setState(`${hook.name} now runs ${side} ${other.name}.`, true)
  useVisual.setState({ shown: hook.pointer, place: { pointer: hook.pointer } })
}

export function canMove(hook: PlannedHook, target: Target): boolean {
  const isElsewhere = targetPointer(target) !== targetPointer(hook.scope)
  return isElsewhere && hook.phase !== 'response' && !whyNotScope(currentPlan().runtime, target.kind)
}

export const move = (hook: PlannedHook, target: Target): void =>
  void changeAndShow((plan) => moveHook(plan, hook, target))
