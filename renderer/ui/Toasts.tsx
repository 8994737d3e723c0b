import { createPortal } from 'react-dom'
import { Banner } from './Banner'
import { Button } from './Button'
import styles from './Toasts.module.css'
import { dismissToast, type Toast, useToasts } from './toast'
import { useTopLayer } from './top-layer'

function ToastBanner({ toast }: { toast: Toast }) {
  const { action, tone = 'neutral', message } = toast
  const act = () => {
    dismissToast(toast)
    action?.run()
  }
  return (
    <Banner
      tone={tone}
      onDismiss={() => dismissToast(toast)}
      actions={
        action && (
          <Button size="small" onClick={act}>
            {action.label}
          </Button>
        )
      }
    >
      {message}
    </Banner>
  )
}

export function Toasts() {
  const toasts = useToasts()
  return createPortal(
    <section aria-label="Notifications" aria-live="polite" className={styles.toasts}>
      {toasts.map((toast) => (
        <ToastBanner key={toast.message} toast={toast} />
      ))}
    </section>,
    useTopLayer(),
  )
}
