import { create } from 'zustand'
import { isWithin } from '../../shared/config/pointer'
import { useDocument } from '../stores/document'
import { showEditorTab } from '../stores/layout'
import { useSelection } from '../stores/selection'

export type Page = 'hooks' | 'catalog' | 'settings'

export interface Place {
  pointer: string
  /** Whether the keyboard should move there too. */
  focus?: boolean
}

interface Visual {
  page: Page
  byScope: boolean
  filter: string
  /** The tool whose pipeline the outline shows, or nothing for all hooks. */
  tool: string
  /** The pointer of the hook, or of the entry on another page, whose form is open. */
  open?: string
  /** The place that was last shown, whose row stays rendered. */
  shown?: string
  /** Where the view has yet to scroll. */
  place?: Place
}

const FRESH: Visual = { page: 'hooks', byScope: false, filter: '', tool: '' }

export const useVisual = create<Visual>(() => FRESH)

function pageOf(pointer: string): Page {
  if (isWithin(pointer, '/catalog')) return 'catalog'
  const isSetting = ['/global_settings', '/exclude_tools', '/hook_type_defaults'].some((key) => isWithin(pointer, key))
  return isSetting ? 'settings' : 'hooks'
}

/** Turns to the page that holds a place in the config, opens the form around it and scrolls there. */
export function showPlace(pointer: string, { focus = false } = {}): void {
  const hook = useDocument.getState().plan.hooks.find((each) => isWithin(pointer, each.pointer))
  const entry = /^\/(hook_type_defaults|catalog\/tools)\/[^/]*/.exec(pointer)?.[0]
  const isGroup = !hook && /^\/(category|tool_specific)_hooks\//.test(pointer)
  useVisual.setState((before) => ({
    page: pageOf(pointer),
    open: hook?.pointer ?? entry ?? before.open,
    byScope: isGroup || before.byScope,
    shown: pointer,
    place: { pointer, focus },
  }))
}

export function showPage(page: Page): void {
  showEditorTab('visual')
  useVisual.setState({ page })
}

export function followSelection(): void {
  useSelection.subscribe(({ revealed, hookPointer }, before) => {
    // A hook that is selected without being revealed comes into view, unless that would push an open form out of it.
    if (hookPointer !== undefined && hookPointer !== before.hookPointer && useVisual.getState().open === undefined) {
      useVisual.setState({ shown: hookPointer, place: { pointer: hookPointer } })
    }
    if (revealed && revealed !== before.revealed) showPlace(revealed.pointer)
  })
  useDocument.subscribe(({ documentId }, before) => {
    if (documentId !== before.documentId) useVisual.setState(({ byScope }) => ({ ...FRESH, byScope }), true)
  })
}
