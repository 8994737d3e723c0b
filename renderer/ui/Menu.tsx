import * as Dropdown from '@radix-ui/react-dropdown-menu'
import * as Floating from '@radix-ui/react-popover'
import { Check, type LucideIcon } from 'lucide-react'
import { Fragment, type ReactElement, type ReactNode } from 'react'
import styles from './Menu.module.css'
import { useTopLayer } from './top-layer'

export interface MenuItem {
  label: string
  /** A second line, such as why the item is unavailable. */
  detail?: string
  icon?: LucideIcon
  checked?: boolean
  disabled?: boolean
  danger?: boolean
  /** Draws a line above this item. */
  separated?: boolean
  onSelect: () => void
}

interface Anchored {
  /** A `Button` or an `IconButton`. */
  trigger: ReactElement
  align?: 'start' | 'center' | 'end'
}

/** An item that put the focus somewhere keeps it there. */
function keepMovedFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault()
}

export function Menu({ trigger, items, align = 'start' }: Anchored & { items: readonly MenuItem[] }) {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{trigger}</Dropdown.Trigger>
      <Dropdown.Portal container={useTopLayer()}>
        <Dropdown.Content
          className={styles.menu}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          loop
          onCloseAutoFocus={keepMovedFocus}
        >
          {items.map(({ label, detail, icon: Icon, checked, disabled, danger, separated, onSelect }) => (
            <Fragment key={`${label} ${detail}`}>
              {separated && <Dropdown.Separator className={styles.separator} />}
              <Dropdown.Item
                className={styles.item}
                data-danger={danger}
                {...(checked !== undefined && { role: 'menuitemcheckbox', 'aria-checked': checked })}
                disabled={disabled}
                onSelect={() => onSelect()}
              >
                {Icon && <Icon size={14} aria-hidden />}
                <span className={styles.words}>
                  {label}
                  {detail && <small>{detail}</small>}
                </span>
                {checked && <Check size={14} aria-hidden />}
              </Dropdown.Item>
            </Fragment>
          ))}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  )
}

interface PopoverProps extends Anchored {
  label: string
  open?: boolean
  onOpenChange?: (open: boolean) => void
  children: ReactNode
}

export function Popover({ trigger, label, align = 'start', open, onOpenChange, children }: PopoverProps) {
  return (
    <Floating.Root open={open} onOpenChange={onOpenChange}>
      <Floating.Trigger asChild>{trigger}</Floating.Trigger>
      <Floating.Portal container={useTopLayer()}>
        <Floating.Content
          aria-label={label}
          className={styles.popover}
          align={align}
          sideOffset={4}
          collisionPadding={8}
        >
          {children}
        </Floating.Content>
      </Floating.Portal>
    </Floating.Root>
  )
}
