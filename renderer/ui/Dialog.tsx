import { X } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { IconButton } from './Button'
import styles from './Dialog.module.css'
import { ErrorBoundary } from './ErrorBoundary'
import { showModal } from './top-layer'

const CONTROL = ':is(input, select, textarea, button):enabled'

interface DialogProps {
  title: string
  onClose: () => void
  size?: 'small' | 'medium' | 'large'
  footer?: ReactNode
  /** Leaves out the title bar and the padding. */
  bare?: boolean
  children: ReactNode
}

/** A modal dialog, open for as long as it is rendered. Focus starts on `[data-autofocus]`, or else the first control. */
export function Dialog({ title, onClose, size = 'medium', footer, bare, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = ref.current
    if (!dialog) return
    const close = showModal(dialog)
    // Left to itself, the browser would focus a body that scrolls.
    const first = dialog.querySelector<HTMLElement>('[data-autofocus]') ?? dialog.querySelector<HTMLElement>(CONTROL)
    first?.focus({ preventScroll: true })
    return close
  }, [])

  return (
    <dialog
      ref={ref}
      aria-label={title}
      className={styles.dialog}
      data-size={size}
      closedby={bare ? 'any' : 'closerequest'}
      onCancel={(event) => {
        if (event.target !== ref.current) return
        event.preventDefault()
        onClose()
      }}
    >
      {bare ? (
        children
      ) : (
        <>
          <h2 className={styles.title}>{title}</h2>
          <div className={styles.body}>
            <ErrorBoundary>{children}</ErrorBoundary>
          </div>
          {footer && <div className={styles.footer}>{footer}</div>}
          <IconButton icon={X} label="Close" className={styles.close} onClick={onClose} />
        </>
      )}
    </dialog>
  )
}
