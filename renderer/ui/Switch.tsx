import clsx from 'clsx'
import type { ComponentProps } from 'react'
import styles from './Switch.module.css'

interface SwitchProps extends Omit<ComponentProps<'button'>, 'onChange'> {
  label: string
  hideLabel?: boolean
  checked: boolean
  onChange: (checked: boolean) => void
}

export function Switch({ label, hideLabel, checked, onChange, className, ...rest }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      aria-label={label}
      className={clsx(styles.switch, className)}
      onClick={(event) => {
        event.stopPropagation()
        onChange(!checked)
      }}
      {...rest}
    >
      <span className={styles.track} />
      {!hideLabel && label}
    </button>
  )
}
