import { describeShortcut } from '../commands/shortcut'
import { isMac } from '../ipc'
import styles from './Kbd.module.css'

export function Kbd({ shortcut }: { shortcut: string }) {
  return <kbd className={styles.kbd}>{describeShortcut(shortcut, isMac)}</kbd>
}
