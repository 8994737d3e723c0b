import clsx from 'clsx'
import { ChevronDown, type LucideIcon } from 'lucide-react'
import { type ComponentProps, type ReactNode, useId } from 'react'
import styles from './Field.module.css'

interface Labelling {
  label: string
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean
  hint?: ReactNode
  error?: ReactNode
  className?: string
}

interface ControlProps {
  id: string
  className: string | undefined
  'aria-describedby': string | undefined
  'aria-invalid': boolean
}

/** A label, a control and its hint or error, tied together for assistive technology. */
export function Field({
  label,
  hideLabel,
  hint,
  error,
  className,
  children,
}: Labelling & { children: (control: ControlProps) => ReactNode }) {
  const id = useId()
  const note = error || hint
  return (
    <div className={clsx(styles.field, className)}>
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : styles.label}>
        {label}
      </label>
      <div className={styles.box}>
        {children({
          id,
          className: styles.control,
          'aria-describedby': note ? `${id}-note` : undefined,
          'aria-invalid': Boolean(error),
        })}
      </div>
      {note && (
        <div id={`${id}-note`} className={error ? styles.error : styles.hint}>
          {note}
        </div>
      )}
    </div>
  )
}

interface TextProps extends Labelling {
  onChange?: (value: string) => void
  mono?: boolean
}

type TextFieldProps = TextProps & { icon?: LucideIcon } & Omit<ComponentProps<'input'>, 'onChange'>

export function TextField({
  label,
  hideLabel,
  hint,
  error,
  className,
  onChange,
  mono,
  icon: Icon,
  ...rest
}: TextFieldProps) {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <>
          {Icon && <Icon size={14} className={styles.leading} aria-hidden />}
          <input {...control} data-mono={mono} onChange={(event) => onChange?.(event.target.value)} {...rest} />
        </>
      )}
    </Field>
  )
}

type TextAreaProps = TextProps & Omit<ComponentProps<'textarea'>, 'onChange'>

export function TextArea({ label, hideLabel, hint, error, className, onChange, mono, ...rest }: TextAreaProps) {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <textarea {...control} data-mono={mono} onChange={(event) => onChange?.(event.target.value)} {...rest} />
      )}
    </Field>
  )
}

export interface Option<T extends string> {
  value: T
  label: string
  disabled?: boolean
}

interface SelectProps<T extends string> extends Labelling, Omit<ComponentProps<'select'>, 'onChange'> {
  value: T
  options: readonly Option<T>[]
  onChange: (value: T) => void
}

export function Select<T extends string>({
  label,
  hideLabel,
  hint,
  error,
  className,
  options,
  onChange,
  ...rest
}: SelectProps<T>) {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <>
          <select {...control} onChange={(event) => onChange(event.target.value as T)} {...rest}>
            {options.map((option) => (
              <option key={option.value} value={option.value} disabled={option.disabled}>
                {option.label}
              </option>
            ))}
          </select>
          <ChevronDown size={14} className={styles.trailing} aria-hidden />
        </>
      )}
    </Field>
  )
}
