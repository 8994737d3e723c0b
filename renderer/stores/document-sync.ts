import { create } from 'zustand'
import { shallow } from 'zustand/shallow'
import { onEvent, request } from '../ipc'
import { toast, toastError } from '../ui/toast'
import { type DocumentState, useDocument } from './document'

interface Sync {
  /** Rises each time the worker has taken a new config: ask again for whatever depends on it. */
  revision: number
  /** Rises each time a new worker has replaced one that stopped, and has been given the config. */
  restarts: number
}

export const useSync = create<Sync>(() => ({ revision: 0, restarts: 0 }))

// The worker outlives a page that crashes, and must not see the count start again.
let sentRevision = Date.now()
let waiting = false
let sending: Promise<void> | undefined

function forWorker({
  documentId,
  text,
  savedText,
  path,
  folder,
  encoding,
  bom,
  runtimeOverride,
  llmKey,
}: DocumentState) {
  return { documentId, text, savedText, path, folder, encoding, bom, runtime: runtimeOverride, llmKey }
}

/** One update is on its way at a time, so a burst of typing never queues behind a slow one. */
async function drain(): Promise<void> {
  // Changes made together arrive together: a reloaded text must never be seen beside the old saved text.
  await Promise.resolve()
  while (waiting) {
    waiting = false
    const revision = ++sentRevision
    await request('config.update', { revision, ...forWorker(useDocument.getState()) }).then(
      () => useSync.setState({ revision }),
      toastError,
    )
  }
  sending = undefined
}

function send(): void {
  waiting = true
  sending ??= drain()
}

/** Resolves once the worker has the text as it is now. */
export async function documentSynced(): Promise<void> {
  await sending
}

export function syncDocument(): void {
  useDocument.subscribe((now, before) => {
    if (!shallow(forWorker(now), forWorker(before))) send()
  })
  onEvent('worker.restarted', async ({ reason }) => {
    toast(`The engine was restarted, because ${reason}. Your config is as you left it.`, { tone: 'warning' })
    send()
    await documentSynced()
    useSync.setState(({ restarts }) => ({ restarts: restarts + 1 }))
  })
}
