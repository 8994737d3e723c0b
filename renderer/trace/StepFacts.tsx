import type { Step } from '../../shared/engine/trace'
import { verdictOf } from '../../shared/explain/verdict'
import { showControls } from '../../shared/text/visible'
import { StepDetails } from '../code/StepDetails'
import { Prose } from '../ui/Prose'
import styles from './Steps.module.css'

const REUSED = {
  cache: 'Served from the hook cache: the hook did not run again.',
  recording: 'Taken from the recording, since the input and the options are the same.',
}

/** What a hook reported of its own run. */
export function StepFacts({ step }: { step: Step }) {
  const { note, reused, estimate, logs, calls } = step
  const notes = [note, reused && REUSED[reused], estimate && `An estimate. ${estimate}`].filter(
    (text) => text !== undefined,
  )
  return (
    <>
      {notes.map((text) => (
        <p key={text} className={styles.note}>
          <Prose>{text}</Prose>
        </p>
      ))}
      <StepDetails step={step} />
      {calls?.map((nested) => (
        <p key={nested.call.id} className={styles.note}>
          Called <code>{nested.call.name}</code>. <Prose>{verdictOf(nested)}</Prose>
        </p>
      ))}
      {logs && (
        <section aria-label="Logs">
          <pre className={styles.logs}>{showControls(logs.join('\n'))}</pre>
        </section>
      )}
    </>
  )
}
