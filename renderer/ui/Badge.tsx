import clsx from 'clsx'
import type { LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'
import styles from './Badge.module.css'
import type { Tone } from './tone'

interface BadgeProps extends ComponentProps<'span'> {
  tone?: Tone
  icon?: LucideIcon
}

export function Badge({ tone = 'neutral', icon: Icon, className, children, ...rest }: BadgeProps) {
  return (
    <span className={clsx(styles.badge, className)} data-tone={tone} {...rest}>
      {Icon && <Icon size={12} aria-hidden />}
      {children}
    </span>
  )
}
