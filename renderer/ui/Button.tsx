import clsx from 'clsx'
import type { LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'
import styles from './Button.module.css'

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'ghost' | 'danger' | 'link'
  size?: 'normal' | 'small'
  icon?: LucideIcon
}

export function Button({
  variant = 'default',
  size = 'normal',
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps) {
  return (
    <button type="button" className={clsx(styles.button, className)} data-variant={variant} data-size={size} {...rest}>
      {Icon && <Icon size={size === 'small' ? 13 : 14} aria-hidden />}
      {children}
    </button>
  )
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon
  /** The accessible name and the tooltip. */
  label: string
}

export function IconButton({ label, className, ...rest }: IconButtonProps) {
  return (
    <Button variant="ghost" aria-label={label} title={label} className={clsx(styles.square, className)} {...rest} />
  )
}
