import { useEffect, useRef } from 'react'
import { usePanelRef } from 'react-resizable-panels'

const LARGEST_SHARE = 0.36

/** Sizes a panel to the `data-fit` elements in it, up to a share of the window's height. */
export function useFittedPanel(isOn: boolean) {
  const panelRef = usePanelRef()
  const elementRef = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!isOn) return
    const parts = [...(elementRef.current?.querySelectorAll<HTMLElement>('[data-fit]') ?? [])]
    const observer = new ResizeObserver(() => {
      const wanted = parts.reduce((sum, part) => sum + part.offsetHeight, 1)
      requestAnimationFrame(() => panelRef.current?.resize(Math.min(wanted, innerHeight * LARGEST_SHARE)))
    })
    for (const element of [...parts, document.body]) observer.observe(element)
    return () => observer.disconnect()
  }, [isOn, panelRef])
  return { panelRef, elementRef }
}
