import { z } from 'zod'
import { channel } from './channel'
import { encodingSchema } from './config'

const textForm = { encoding: encodingSchema, bom: z.boolean() }

const configFile = z.object({
  name: z.string(),
  /** Absent until the config is first saved. */
  path: z.string().optional(),
  /** Where the config's relative paths start. */
  folder: z.string().optional(),
  text: z.string(),
  ...textForm,
  /** Identifies the bytes on the disk. Absent where there is no file. */
  stamp: z.string().optional(),
})

export type ConfigFile = z.infer<typeof configFile>

/** A script's unsaved text, and the stamp of the file that it started from. */
const scriptDraft = z.object({ path: z.string(), stamp: z.string(), text: z.string() })
export type ScriptDraft = z.infer<typeof scriptDraft>

/** Unsaved work: the file as it was, and what it has become. */
export const draftSchema = z.object({
  base: configFile,
  text: z.string(),
  ...textForm,
  scripts: z.array(scriptDraft).optional(),
})
export type Draft = z.infer<typeof draftSchema>

export interface SortedFiles {
  configs: ConfigFile[]
  calls: string[]
  /** Files of tool definitions. */
  definitions: string[]
  errors: string[]
}

export interface OpenedExample {
  file: ConfigFile
  /** Sample calls that show it at work. */
  calls?: string
}

export interface Start {
  draft?: Draft
  /** The files on the command line. */
  given: SortedFiles
  /** What to show when there is no draft and no config was given. */
  fallback?: OpenedExample
  recent: string[]
}

/** What is at the open file's path now. */
export type DiskState = { file: ConfigFile } | { file?: undefined; problem: string }

export type SaveAnswer = 'save' | 'discard' | 'cancel'

const content = { text: z.string(), ...textForm }

export const documentChannels = {
  'document.start': channel(z.void()).returns<Start>(),
  /** Reads the configs among some files, and tells them from calls and tool definitions by their content. */
  'document.read': channel(z.array(z.string())).returns<SortedFiles>(),
  'document.example': channel(z.string()).returns<OpenedExample>(),
  /** Names the file in the editor, which is then watched and remembered. */
  'document.opened': channel(z.object({ path: z.string().optional() })).returns(),
  /** Writes the open file, unless it no longer has this stamp: then the answer is what it holds now. */
  'document.save': channel(z.object({ ...content, stamp: z.string().optional() })).returns<{
    written: boolean
    file: ConfigFile
  }>(),
  /** Asks where. Cancelling gives nothing. */
  'document.saveAs': channel(z.object({ ...content, name: z.string(), folder: z.string().optional() })).returns<
    ConfigFile | undefined
  >(),
  /** Names what closing the window would lose, and gives the draft that outlives a crash. */
  'document.setUnsaved': channel(z.object({ names: z.array(z.string()), draft: draftSchema.optional() })).returns(),
  'document.askToSave': channel(z.array(z.string())).returns<SaveAnswer>(),
  'document.close': channel(z.void()).returns(),
  'document.clearRecent': channel(z.void()).returns(),
}

export interface DocumentEvents {
  /** Files from a second `hookscope FILE...`, or from the Finder. */
  'document.given': SortedFiles
  'document.onDisk': DiskState & { path: string }
  'document.recent': string[]
  'document.saveAndClose': undefined
  'document.draftFailed': string
}
