import clsx from 'clsx'
import { type LucideIcon, X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useId } from 'react'
import { IconButton } from './Button'
import styles from './Tabs.module.css'

export interface Tab<Id extends string> {
  id: Id
  label: string
  icon?: LucideIcon
  badge?: ReactNode
  onClose?: () => void
}

interface TabsProps<Id extends string> {
  label: string
  tabs: readonly Tab<Id>[]
  value: Id
  onChange: (id: Id) => void
  /** Shown at the far end of the bar. */
  actions?: ReactNode
  className?: string
  /** The selected tab's content, which fills the remaining height as a flex column. */
  children: ReactNode
}

/** Where Down on a tab leads, past the panel's filters and buttons. */
const LIST_ENTRY = '[role="listbox"], [data-row], [data-summary]'

export function Tabs<Id extends string>({ label, tabs, value, onChange, actions, className, children }: TabsProps<Id>) {
  const prefix = useId()
  const index = tabs.findIndex(({ id }) => id === value)
  const selected = tabs[index]

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'ArrowDown') {
      event.preventDefault()
      document.getElementById(`${prefix}-panel`)?.querySelector<HTMLElement>(LIST_ENTRY)?.focus()
    }
    const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key]
    const next = target === undefined ? undefined : tabs.at(target)
    if (!next) return
    event.preventDefault()
    onChange(next.id)
    document.getElementById(`${prefix}-${tabs.indexOf(next)}`)?.focus()
  }

  return (
    <div className={clsx(styles.tabs, className)}>
      <div className={styles.bar}>
        <div role="tablist" aria-label={label} className={styles.list} onKeyDown={onKeyDown}>
          {tabs.map(({ id, label, icon: Icon, badge }, position) => (
            <button
              key={id}
              id={`${prefix}-${position}`}
              type="button"
              role="tab"
              aria-selected={id === value}
              aria-controls={`${prefix}-panel`}
              tabIndex={id === value ? 0 : -1}
              className={styles.tab}
              onClick={() => onChange(id)}
            >
              {Icon && <Icon size={14} aria-hidden />}
              {label}
              {badge !== undefined && <span className={styles.badge}>{badge}</span>}
            </button>
          ))}
        </div>
        {selected?.onClose && (
          <IconButton icon={X} size="small" label={`Close ${selected.label}`} onClick={selected.onClose} />
        )}
        {actions && <div className={styles.actions}>{actions}</div>}
      </div>
      <div id={`${prefix}-panel`} role="tabpanel" aria-labelledby={`${prefix}-${index}`} className={styles.panel}>
        {children}
      </div>
    </div>
  )
}
