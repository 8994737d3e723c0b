import styles from './ProgressLine.module.css'

/** A thin line along the bottom of its positioned parent. `value` is from 0 to 1. */
export function ProgressLine({ value, label }: { value: number; label: string }) {
  return <progress className={styles.progress} value={value} aria-label={label} />
}
