/** What the engine needs from the machine. A replay gets no `files`, so it cannot touch the disk. */
export interface Ports {
  clock: Clock
  watchdog: Watchdog
  files?: Files
}

export interface Clock {
  /** Milliseconds since 1970, with a fraction. Never runs backwards. */
  now(): number
  /** Calls `then` after `ms`, and returns a function that cancels it. */
  after(ms: number, then: () => void): () => void
}

/** Runs synchronous work, and interrupts it with a `timeout` HookFailure after `ms`. */
export type Watchdog = <T>(work: () => T, ms: number) => T

export interface SavedFileOwner {
  /** As the config gives it; null means the system's temporary folder. */
  folder: string | null
  prefix: string
  hook: string
}

export interface Files {
  /** Writes a new private file, and returns its path. */
  save(owner: SavedFileOwner, name: { tool: string; extension: string }, content: string | Uint8Array): Promise<string>
  /** Deletes the owner's own files that are older than this, but for `keep`, and returns how many. */
  cleanUp(owner: SavedFileOwner, olderThanMs: number, keep: string): Promise<number>
  appendLine(path: string, line: string): Promise<void>
}
