import type { CallStatus } from '../../shared/calls/row'
import styles from './CallList.module.css'
import { STATUS_LOOKS } from './labels'

export function StatusMark({ status, title }: { status: CallStatus; title?: string }) {
  const { word, icon: Icon, tone } = STATUS_LOOKS[status]
  return (
    <span className={styles.status} data-tone={tone} data-status={status} title={title}>
      <Icon size={13} aria-hidden />
      {word}
    </span>
  )
}
