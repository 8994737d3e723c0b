import type { ReactNode } from 'react'
import { usePlan } from '../actions'
import styles from '../fields/fields.module.css'

type Goals = string[] | 'all'

export function GoalPicker({
  value,
  hint,
  onChange,
}: {
  value: Goals
  hint?: ReactNode
  onChange: (goals: Goals) => void
}) {
  const declared = usePlan().catalog.goals.map(({ id }) => id)
  const chosen = value === 'all' ? declared : value
  const toggle = (goal: string) =>
    onChange(chosen.includes(goal) ? chosen.filter((id) => id !== goal) : [...chosen, goal])
  return (
    <fieldset className={styles.group}>
      <legend>Goals</legend>
      <div className={styles.checks}>
        <label>
          <input
            type="checkbox"
            checked={value === 'all'}
            onChange={() => onChange(value === 'all' ? declared : 'all')}
          />
          All
        </label>
        {[...new Set([...declared, ...chosen])].map((goal) => (
          <label key={goal}>
            <input type="checkbox" checked={chosen.includes(goal)} onChange={() => toggle(goal)} />
            <code>{goal}</code>
          </label>
        ))}
      </div>
      {hint && <p className={styles.note}>{hint}</p>}
    </fieldset>
  )
}
