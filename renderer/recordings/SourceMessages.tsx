import type { OpenSource } from '../../shared/ipc/recordings'
import { plural } from '../../shared/text/format'
import { oneLine, showControls } from '../../shared/text/visible'
import { showDialog } from '../stores/dialog'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import type { Tone } from '../ui/tone'
import styles from './recordings.module.css'
import { dismissMessage, useMessages } from './store'

const MAX_SHOWN = 2

function Lines({ lines }: { lines: string[] }) {
  return (
    <ul className={styles.lines}>
      {[...new Set(lines)].map((line) => (
        <li key={line}>{showControls(line)}</li>
      ))}
    </ul>
  )
}

export function showDetails({ title, path, summary, faults, notices }: OpenSource): void {
  showDialog((close) => (
    <Dialog title={oneLine(title)} onClose={close}>
      <code className={styles.path}>{showControls(path)}</code>
      <Lines lines={summary} />
      {faults.length > 0 && (
        <Banner tone="warning">
          <Lines lines={faults} />
        </Banner>
      )}
      {notices.length > 0 && <Lines lines={notices.map(({ message }) => message)} />}
    </Dialog>
  ))
}

function messagesOf(source: OpenSource, isAnnounced: boolean) {
  const { path, title, kind, loading, summary, faults, notices } = source
  const messages: { tone: Tone; text: string; more?: number }[] = []
  if (loading !== undefined) return []
  const notice = notices.findLast(({ level }) => level !== 'info')
  if (notice) messages.push({ tone: notice.level, text: `${title}: ${notice.message}` })
  if (faults[0] !== undefined) messages.push({ tone: 'warning', text: faults[0], more: faults.length - 1 })
  if (isAnnounced && kind === 'import')
    messages.push({ tone: 'info', text: `${title}: ${summary[0]}`, more: summary.length - 1 })
  // A file that grows reports ever new counts, which must not bring its summary back.
  return messages.map((message) => ({
    ...message,
    source,
    id: `${path}\n${message.tone === 'info' ? '' : message.text + notice?.at}`,
  }))
}

/** What the open files have to say: faults and notices first, then what the latest import read. */
export function SourceMessages({ sources }: { sources: OpenSource[] }) {
  const { announced, dismissed } = useMessages()
  const messages = sources
    .flatMap((source) => messagesOf(source, announced.at(-1) === source.path))
    .filter(({ id }) => !dismissed.includes(id))
    .sort((a, b) => Number(a.tone === 'info') - Number(b.tone === 'info'))
  return messages.slice(0, MAX_SHOWN).map(({ id, tone, text, more = 0, source }) => (
    <Banner key={id} tone={tone} flush onDismiss={() => dismissMessage(id)}>
      <span className={styles.message}>{oneLine(text, 400)}</span>
      <Button variant="link" onClick={() => showDetails(source)}>
        {more > 0 ? plural(more, 'more note') : 'Details'}
      </Button>
    </Banner>
  ))
}
