import { CircleAlert, Info, type LucideIcon, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import styles from './Banner.module.css'
import { IconButton } from './Button'
import type { Tone } from './tone'

const ICONS: Partial<Record<Tone, LucideIcon>> = { error: CircleAlert, crashed: CircleAlert, warning: TriangleAlert }

interface BannerProps {
  tone?: Tone
  icon?: LucideIcon
  /** Runs from edge to edge of its pane, with no rounded corners. */
  flush?: boolean
  actions?: ReactNode
  onDismiss?: () => void
  children: ReactNode
}

export function Banner({ tone = 'info', icon, flush, actions, onDismiss, children }: BannerProps) {
  const Icon = icon ?? ICONS[tone] ?? Info
  return (
    <div className={styles.banner} data-tone={tone} data-flush={flush} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon size={15} className={styles.icon} aria-hidden />
      <div className={styles.content}>
        <div className={styles.message}>{children}</div>
        {actions && <div className={styles.actions}>{actions}</div>}
      </div>
      {onDismiss && <IconButton icon={X} label="Dismiss" size="small" onClick={onDismiss} />}
    </div>
  )
}
