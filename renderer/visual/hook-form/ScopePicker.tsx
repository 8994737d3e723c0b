import type { Ref } from 'react'
import { whyNotScope } from '../../../shared/authoring/honoured'
import type { Target } from '../../../shared/authoring/operations'
import { Combobox } from '../../ui/Combobox'
import { usePlan } from '../actions'
import { Note } from '../fields/Section'
import { Segments } from '../fields/Segments'
import { useNames } from '../known-tools'
import styles from './HookForm.module.css'

const KINDS = [
  { value: 'global', label: 'Every tool' },
  { value: 'category', label: 'A category' },
  { value: 'tool', label: 'One tool' },
] as const

interface ScopePickerProps {
  target: Target
  onChange: (target: Target) => void
  /** The choice is complete: every tool, or a name that was picked, entered or left. */
  onSettle?: (target: Target) => void
  error?: string
  nameRef?: Ref<HTMLInputElement>
}

export function ScopePicker({ target, onChange, onSettle, error, nameRef }: ScopePickerProps) {
  const { runtime } = usePlan()
  const names = useNames(target.kind === 'category' ? 'category' : 'tool')
  const whyNotCategory = whyNotScope(runtime, 'category')
  const settle = (name: string) =>
    target.kind !== 'global' && name.trim() !== '' && onSettle?.({ ...target, name: name.trim() })

  function chooseKind(kind: Target['kind']) {
    onChange(kind === 'global' ? { kind } : { kind, name: '' })
    if (kind === 'global') onSettle?.({ kind })
  }

  return (
    <div className={styles.scope}>
      <Segments
        label="Applies to"
        options={KINDS.map((kind) => ({ ...kind, disabled: whyNotScope(runtime, kind.value) !== undefined }))}
        value={target.kind}
        onChange={chooseKind}
      />
      {target.kind !== 'global' && (
        <Combobox
          ref={nameRef}
          label={target.kind === 'tool' ? 'Tool' : 'Category'}
          hideLabel
          mono
          placeholder={`Choose or type a ${target.kind}`}
          error={error}
          suggestions={names}
          value={target.name}
          onChange={(name) => onChange({ ...target, name })}
          onPick={settle}
          onBlur={() => settle(target.name)}
        />
      )}
      {whyNotCategory && <Note>{whyNotCategory}</Note>}
    </div>
  )
}
