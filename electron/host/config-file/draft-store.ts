import { rmSync } from 'node:fs'
import { type Draft, draftSchema } from '../../../shared/ipc/document'
import { readDataFile, writeDataFile } from '../data-file'
import { dataPath } from '../paths'

const FILE = 'draft.json'
const WRITE_EVERY_MS = 300

/** Keeps unsaved text on the disk, so that it outlives a crash. */
export class DraftStore {
  #draft = draftSchema.safeParse(readDataFile(FILE)).data
  #timer: NodeJS.Timeout | undefined
  #failing = false

  /** `onFailure` hears once of each spell in which the draft cannot be written. */
  constructor(private readonly onFailure: (error: unknown) => void) {}

  get(): Draft | undefined {
    return this.#draft
  }

  set(draft: Draft | undefined): void {
    this.#draft = draft
    if (draft) this.#timer ??= setTimeout(() => this.flush(), WRITE_EVERY_MS)
    else this.flush()
  }

  flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    try {
      if (this.#draft) writeDataFile(FILE, { version: 1, ...this.#draft })
      else rmSync(dataPath(FILE), { force: true })
      this.#failing = false
    } catch (error) {
      if (!this.#failing) this.onFailure(error)
      this.#failing = true
    }
  }
}
