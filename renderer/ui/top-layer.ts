import { create } from 'zustand'

const useDialogs = create<HTMLDialogElement[]>(() => [])

/** Shows a dialog in front of everything, and returns how to close it. */
export function showModal(dialog: HTMLDialogElement): () => void {
  dialog.showModal()
  useDialogs.setState((open) => [...open, dialog], true)
  return () => {
    dialog.close()
    useDialogs.setState((open) => open.filter((other) => other !== dialog), true)
  }
}

export const isDialogOpen = () => useDialogs.getState().length > 0

/** Where floating content goes: outside the dialog in front, it would be hidden and inert. */
export function useTopLayer(): HTMLElement {
  return useDialogs((open) => open.at(-1) ?? document.body)
}
