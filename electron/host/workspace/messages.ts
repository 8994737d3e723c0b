import type { Reply } from '../../../shared/ipc/transport'

export interface ToWorker {
  id: number
  name: string
  payload: unknown
}

export type FromWorker = { kind: 'reply'; id: number; reply: Reply } | { kind: 'event'; name: string; payload: unknown }
