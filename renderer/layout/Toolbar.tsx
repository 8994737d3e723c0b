import { slots } from './slots'
import styles from './Toolbar.module.css'

export function Toolbar() {
  return (
    <header className={styles.toolbar}>
      <div className={styles.spacer} />
      {slots.toolbarStatus}
      {slots.toolbarActions}
    </header>
  )
}
